// What follows from a finished surface of least costs. A move is *tight* if its cost, added to that of the node that it
// leaves, gives that of the node that it enters to the last bit. The cheapest walks are those made of tight moves.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/cost_search.hpp"

namespace gridreach::detail {

/// A cheapest walk to `end`, which was reached, from a node that `is_source`. `back` is the graph reversed.
std::vector<Pos> walk_back(const MoveGraph& back, Node end, const std::function<double(Node)>& cost_of,
                           const std::function<bool(Node)>& is_source);

/// For each node, the lowest number of a source that a cheapest walk comes from; 0 where none does.
using Nearest = ByNode<std::int32_t>;

/// O(cells + sources log sources).
Nearest find_nearest(const MoveGraph& graph, const LeastCosts& costs, const SourceRuns& sources);

}  // namespace gridreach::detail
