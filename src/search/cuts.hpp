// What each open cell's region would lose, were that cell alone closed.
#pragma once

#include "gridreach/answer.hpp"
#include "label/ground.hpp"

namespace gridreach::detail {

struct Cuts {
  Grid loss, cut_off;  ///< as Choke has them
};

/// O(cells + link moves).
Cuts find_cuts(const Ground& ground, int threads);

}  // namespace gridreach::detail
