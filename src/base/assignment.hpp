// The assignment problem, by the Hungarian method with shortest augmenting paths (Jonker and Volgenant 1987).
#pragma once

#include <cstdint>
#include <span>

#include "gridreach/map.hpp"

namespace gridreach::detail {

/// The least total cost of giving each of `tasks` tasks its own worker. `costs` has one row of `tasks` costs for each
/// worker, and at least as many workers as tasks. No cost is negative. O(tasks² * workers).
std::int64_t cheapest_assignment(std::span<const std::int64_t> costs, Index tasks);

}  // namespace gridreach::detail
