// Finds the source that each cell is reached from.
#pragma once

#include "search/cost_search.hpp"

namespace gridreach::detail {

/// For each node, the number of its nearest source by cost, or 0 if it was not reached. Ties go to the lowest number.
using Nearest = ByNode<std::int32_t>;

/// O(cells + sources log sources).
Nearest find_nearest(const MoveGraph& graph, const LeastCosts& costs, const SourceRuns& sources, int threads);

}  // namespace gridreach::detail
