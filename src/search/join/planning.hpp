// The three optimisation problems that join solves. Each function finds a first plan even with no effort left. It
// spends the effort on improving that plan and on proving it optimal.
#pragma once

#include "gridreach/join.hpp"
#include "search/join/subgraph.hpp"

namespace gridreach::detail {

struct FoundPlan {
  Vertices walls;
  bool is_proved;
};

/// Adds a tolerance for rounding errors, so that three prices of 0.1 fit into 0.3.
inline double with_rounding_allowed(double price) { return price * (1 + 1e-12); }

/// Minimises the price of joining all regions that can be joined. The price is at most that of a minimum spanning tree
/// of gaps.
FoundPlan plan_to_join_all(const WallGraph& graph, const Effort& effort);

/// Maximises the gain for a price of at most `limit`.
FoundPlan plan_for_price(const WallGraph& graph, double limit, const Effort& effort);

/// The same, but the `centres` of the broken walls must lie in or on one circle.
FoundPlan plan_within_circle(const WallGraph& graph, const std::vector<Point>& centres, double diameter, double limit,
                             const Effort& effort);

/// Estimates the memory that the graph and the planner need for this map and these options.
double bytes_to_join(const Map& map, const JoinOptions& options);

}  // namespace gridreach::detail
