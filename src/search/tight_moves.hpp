// Queries on a finished accumulated cost surface. A move from u to v is *tight* if cost(u) + the cost of the move
// equals cost(v) exactly. The cheapest walks are the walks that use only tight moves.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/cost_search.hpp"

namespace gridreach::detail {

/// Returns a cheapest walk to `end` from a node that `is_source` accepts. `end` must have been reached. `back` is the
/// reversed graph.
std::vector<Pos> walk_back(const MoveGraph& back, Node end, const std::function<double(Node)>& cost_of,
                           const std::function<bool(Node)>& is_source);

/// For each node, the number of its nearest source by cost, or 0 if it was not reached. Ties go to the lowest number.
using Nearest = ByNode<std::int32_t>;

/// O(cells + sources log sources).
Nearest find_nearest(const MoveGraph& graph, const LeastCosts& costs, const SourceRuns& sources);

}  // namespace gridreach::detail
