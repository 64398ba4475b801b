// An accumulated cost surface from numbered sources, and its queries: nearest source, path and corridor.
#pragma once

#include <optional>

#include "base/lazy.hpp"
#include "search/nearest.hpp"

namespace gridreach::detail {

/// Safe to read from many threads.
class CostSurface {
 public:
  /// Runs the search. Each source must be open.
  CostSurface(MoveGraph graph, SourceRuns sources, double most_cost, int threads);

  [[nodiscard]] const MoveGraph& graph() const { return graph_; }
  [[nodiscard]] const LeastCosts& costs() const { return costs_; }
  /// Computed on first use.
  [[nodiscard]] const Nearest& nearest() const;
  /// The same numbers, computed again, in a grid that the caller may change.
  [[nodiscard]] Grid new_nearest() const { return find_nearest(graph_, costs_, sources_, threads_).grid; }
  [[nodiscard]] std::vector<Pos> path(Pos to) const;
  /// The cells must be open.
  [[nodiscard]] Grid corridor(std::span<const Pos> to) const;

 private:
  MoveGraph graph_;
  SourceRuns sources_;
  int threads_;
  LeastCosts costs_;
  Lazy<Nearest> nearest_;
};

}  // namespace gridreach::detail
