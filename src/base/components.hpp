// The strongly connected components of a directed graph.
#pragma once

#include <functional>
#include <vector>

#include "base/groups.hpp"

namespace gridreach::detail {

/// Returns each vertex's component in the subgraph of the vertices that `admits` accepts, and -1 for the others. No arc
/// leads to a component with a higher number. O(vertices + arcs).
std::vector<Index> strong_components(const Groups<>& arcs, const std::function<bool(Index)>& admits);

}  // namespace gridreach::detail
