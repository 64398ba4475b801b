// Contracts a Ground to a small graph. Each chosen cell is a vertex, and so is each region that remains when the chosen
// cells are removed.
#pragma once

#include <cstdint>
#include <vector>

#include "base/groups.hpp"
#include "label/step_planes.hpp"
#include "map/ground_area.hpp"

namespace gridreach::detail {

using Vertex = std::int32_t;
inline constexpr Vertex no_vertex = -1;
/// This limit ensures that every vertex id fits in a Vertex.
inline constexpr Index most_cells_in_a_graph = INT32_MAX;

struct ContractedGraph {
  /// The chosen cells are the first vertices, in scan order, and the regions follow in the order of their labels.
  std::vector<std::int32_t> cells;  ///< for each chosen cell: row * cols + col
  std::vector<std::int32_t> sizes;  ///< the cell count of each vertex
  Groups<Vertex> neighbours;        ///< undirected; a list holds each region at most once

  std::vector<GroundArea::Sum> areas;  ///< of each vertex, if `area` was given

  /// The chosen cells must be open. O(runs + chosen cells + link moves).
  ContractedGraph(const Ground& ground, const StepPlanes& steps, const BitGrid& chosen, int threads,
                  const std::optional<GroundArea>& area = {});
};

}  // namespace gridreach::detail
