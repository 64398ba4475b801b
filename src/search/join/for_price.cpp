// Finds a first plan, and briefly tries to prove it optimal, which is enough for small maps. Then it searches for
// better plans, and tries the proof again.
#include "search/join/methods.hpp"
#include "search/join/planning.hpp"

namespace gridreach::detail {

FoundPlan plan_for_price(const WallGraph& graph, double limit, const Effort& effort) {
  Vertices affordable;
  std::ranges::copy_if(graph.all_walls(), std::back_inserter(affordable),
                       [&](Vertex wall) { return graph.prices[wall] <= limit; });
  const bool is_as_needed =
      std::ssize(affordable) == graph.walls && std::ranges::count(graph.prices, 0) == graph.size() - graph.walls;
  const Subgraph part = is_as_needed ? Subgraph() : Subgraphs(graph).with_free_walls_broken(affordable, effort);
  const WallGraph& priced = is_as_needed ? graph : part.graph;
  const auto lifted = [&](const WallPlan& plan) { return is_as_needed ? plan.walls : part.lift(plan.walls); };

  WallPlan best = first_priced_plan(priced, limit, effort.share(2));
  // If only one wall is affordable, the first node of the branch and bound finds the optimum.
  const bool is_one_wall =
      std::ranges::all_of(priced.all_walls(), [&](Vertex wall) { return 2 * priced.prices[wall] > limit; });
  if (!is_one_wall && priced.looks() > std::max<Index>(effort.left(), 1 << 20)) return {lifted(best), false};
  bool is_proved = prove_priced_plan(priced, limit, best, effort.share(16));
  if (!is_proved && !effort.is_spent()) {
    best = improve_priced_plan(priced, limit, best.walls, effort.share(2));
    is_proved = prove_priced_plan(priced, limit, best, effort);
  }
  return {lifted(best), is_proved};
}

}  // namespace gridreach::detail
