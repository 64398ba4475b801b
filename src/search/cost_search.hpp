// The least cost from some sources to every cell, or to the nearest of some goals.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "gridreach/answer.hpp"
#include "map/source_runs.hpp"
#include "search/found_path.hpp"
#include "search/move_graph.hpp"

namespace gridreach::detail {

/// A number for each node of a MoveGraph.
template <class Number>
struct ByNode {
  Grid grid{};
  std::vector<Number> landings{};

  [[nodiscard]] Number of(Node node) const {
    const Index cells = grid.rows() * grid.cols();
    return node < cells ? static_cast<const Number*>(grid.data())[node] : landings[node - cells];
  }
};

/// The cost is infinity for a node that was not reached.
struct LeastCosts : ByNode<double> {
  Index reached = 0;
  double greatest = 0;
};

/// The sources must be open. `threads` is the user's option.
LeastCosts find_least_costs(const MoveGraph& graph, const SourceRuns& sources, double most_cost, int threads);

/// Searches no farther than the nearest goal, and uses no time or memory for the rest of the map. The starts must
/// be in scan order.
FoundPath find_cheapest_path(const MoveGraph& graph, std::span<const Pos> starts, std::span<const Pos> goals);

}  // namespace gridreach::detail
