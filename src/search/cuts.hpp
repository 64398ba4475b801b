// Computes what each open cell's region would lose if only that cell were closed.
#pragma once

#include "gridreach/answer.hpp"
#include "label/ground.hpp"

namespace gridreach::detail {

struct Cuts {
  Grid loss, cut_off;  ///< the same as in Choke
};

/// O(cells + link moves).
Cuts find_cuts(const Ground& ground, int threads);

}  // namespace gridreach::detail
