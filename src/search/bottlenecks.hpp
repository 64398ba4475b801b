// The cells that may cut a region, as far as their neighbours tell.
#pragma once

#include "label/step_planes.hpp"

namespace gridreach::detail {

/// Every open cell but those whose neighbours can all reach each other within its ring of eight. O(cells / 64 + link
/// moves).
BitGrid find_bottlenecks(const Ground& ground, const StepPlanes& steps);

}  // namespace gridreach::detail
