// The methods that planning.hpp chooses among.
#pragma once

#include "search/join/wall_graph.hpp"

namespace gridreach::detail {

// Good plans for a price, with no proof: grown from the largest regions, and then torn down in part and grown again.

/// No wall of these graphs may be free.
WallPlan first_priced_plan(const WallGraph& graph, double limit, const Effort& effort);

/// The best that it finds from a plan of these walls, which are within the price.
WallPlan improve_priced_plan(const WallGraph& graph, double limit, const Vertices& walls, const Effort& effort);

// The best plan for a price, by branch and bound: each wall in turn is broken or stays.

/// No plan gains more. No wall of these graphs may be free.
Index most_gain(const WallGraph& graph, double limit, const Effort& effort);

/// Replaces `best` by any plan that it finds of a greater gain. True if it has shown that none gains more.
bool prove_priced_plan(const WallGraph& graph, double limit, WallPlan& best, const Effort& effort);

// Cheap plans that join all regions that can be joined, with no proof.

/// Joins the open parts by the cheapest gaps through undecided walls, as Kruskal would. Returns the walls, of those
/// that were open and those that it broke, which lead to regions.
Vertices span_parts(const WallGraph& graph, const Fates& fates, const Effort& effort);

/// A plan that joins as much, and is no dearer: again and again, some corridors are filled in and dug anew.
Vertices shorten_corridors(const WallGraph& graph, Vertices walls, const Effort& effort);

// The cheapest walls that join all regions of a connected graph: a Steiner tree with prices on its vertices.

/// The effort that join_few_regions() takes. It grows as 3 to the power of the regions.
double effort_for_few_regions(const WallGraph& graph);
/// Finds the cheapest tree for every set of regions and every vertex (Dreyfus and Wagner, 1971).
Vertices join_few_regions(const WallGraph& graph, const Effort& effort);

/// By branch and bound. Replaces `best`, which joins them all, by any cheaper plan that it finds. True if it has shown
/// that none is cheaper.
bool prove_cheapest_tree(const WallGraph& graph, Vertices& best, const Effort& effort);

// The walk of a branch and bound over walls.

/// Calls `next_wall(fates)`, which names an undecided wall, or no_vertex if nothing better can come of these fates.
/// That wall is first broken, and then left. Returns false if the effort ran out first.
template <class NextWall>
bool branch_and_bound(const WallGraph& graph, const Effort& effort, const NextWall& next_wall) {
  Fates fates = fates_with(graph, {});
  Vertices decided;
  do {
    if (const Vertex wall = next_wall(fates); wall != no_vertex) {
      fates[wall] = Fate::open;
      decided.push_back(wall);
      continue;
    }
    for (; !decided.empty() && fates[decided.back()] == Fate::stays; decided.pop_back())
      fates[decided.back()] = Fate::undecided;
    if (decided.empty()) return true;
    fates[decided.back()] = Fate::stays;
  } while (!effort.is_spent());
  return false;
}

}  // namespace gridreach::detail
