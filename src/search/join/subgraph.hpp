// Smaller WallGraphs that represent part of a larger one, and the mapping of their plans back to the larger graph.
#pragma once

#include "search/join/wall_graph.hpp"

namespace gridreach::detail {

struct Subgraph {
  WallGraph graph;
  Groups<Vertex> stands_for;  ///< by wall: walls of the larger graph
  WallPlan given{};           ///< walls of the larger graph that are broken already

  [[nodiscard]] Vertices lift(std::span<const Vertex> walls) const;
  /// No wall of the larger graph may be represented twice in the subgraph.
  [[nodiscard]] WallPlan lift(const WallPlan& plan) const {
    return {lift(plan.walls), plan.price, given.gain + plan.gain};
  }
  /// Maps walls of the larger graph to the walls of the subgraph that represent them.
  [[nodiscard]] Vertices lower(Vertices walls) const;
};

class Subgraphs {
 public:
  explicit Subgraphs(const WallGraph& whole) : whole_(whole), new_index_(whole.size(), no_vertex) {}

  /// Returns the subgraph of these walls and their neighbouring regions. O(their edges).
  Subgraph of(std::span<const Vertex> walls, const Effort& effort);
  /// The same, but walls of price 0 are already broken: they are listed in `given`, and merged into the regions.
  Subgraph with_free_walls_broken(std::span<const Vertex> walls, const Effort& effort);

 private:
  const WallGraph& whole_;
  Vertices new_index_;  // by vertex: its index in the subgraph that is being built
};

/// Returns a graph with the same regions, and one wall for each pair of neighbouring regions. That wall represents the
/// cheapest gap between them. Gaps with a price above `limit` are left out.
Subgraph graph_of_gaps(const WallGraph& graph, double limit, const Effort& effort);

}  // namespace gridreach::detail
