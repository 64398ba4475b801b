// Finds the bottlenecks: the cells that may be articulation points, judging by their neighbours only.
#pragma once

#include "label/step_planes.hpp"

namespace gridreach::detail {

/// Returns every open cell, except those whose neighbours are all connected within the ring of eight cells around it.
/// O(cells / 64 + link moves).
BitGrid find_bottlenecks(const Ground& ground, const StepPlanes& steps);

}  // namespace gridreach::detail
