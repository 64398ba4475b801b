// A Ground as a small graph: some chosen cells are a node each, and so is each region that is left without them.
#pragma once

#include <cstdint>
#include <vector>

#include "base/groups.hpp"
#include "label/step_planes.hpp"

namespace gridreach::detail {

using Vertex = std::int32_t;
inline constexpr Vertex no_vertex = -1;
/// So that every vertex has a number.
inline constexpr Index most_cells_in_a_graph = INT32_MAX;

struct ContractedGraph {
  /// The chosen cells are the first vertices, in scan order, and the regions follow in the order of their labels.
  std::vector<std::int32_t> cells;  ///< of those chosen: row * cols + col
  std::vector<std::int32_t> sizes;  ///< of all vertices
  Groups<Vertex> neighbours;        ///< two-way; a region is listed once

  /// The chosen cells must be open. O(runs + chosen cells + link moves).
  ContractedGraph(const Ground& ground, const StepPlanes& steps, const BitGrid& chosen, int threads);
};

}  // namespace gridreach::detail
