// A shortest walk that meets the objective. Where nothing that is picked up matters, one search over cells finds it.
// Otherwise the order of the keys, doors and items is searched, over the walks between them.
#include "gridreach/route.hpp"

#include <algorithm>

#include "kernels/cell_search.hpp"
#include "questions/key_flood.hpp"
#include "questions/play/tour.hpp"

namespace gridreach {

using namespace detail;

namespace {

bool order_matters(const Map& map, const Rules& rules) {
  for (Index door = 0; door < std::ssize(map.doors()); ++door) {
    if (rules.may_spend_on(door)) return true;
  }
  return !rules.pickups().empty();
}

// Spares the search, which would try every order before it said so.
bool out_of_reach(const Map& map, const Rules& rules, int connectivity) {
  const Locks locks(map, rules.ring(), connectivity, 1);
  return !KeyFlood(locks, std::array{locks.graph.node_at(rules.start())}).missed(rules).empty();
}

std::vector<Pos> shortest_walk(const Map& map, const Rules& rules, const RouteOptions& options) {
  Budget budget(options.budget);
  const Index breaks = std::min<Index>(options.breaks, 1 << 28);
  if (order_matters(map, rules)) {
    if (breaks == 0 && out_of_reach(map, rules, options.connectivity)) return {};
    return shortest_tour(map, rules, options.connectivity, breaks, budget);
  }
  if (std::ranges::count(rules.goals(), rules.start()) > 0) return {rules.start()};
  CellSearch search(map, options.connectivity, rules.goals(), breaks, Budget::most_bytes());
  for (const Pos at : rules.ring().shut_cells()) search.block(at);
  return search.run(rules.start(), rules.goals(), [](const CellSearch::Found&) { return true; });
}

}  // namespace

Route route(const Map& map, const RouteOptions& options) {
  Route answer(map, options.connectivity, options.have, options.spend);
  if (options.breaks < 0) throw UsageError(cat("breaks is a count of walls, so it cannot be ", options.breaks));
  const KeyRing ring(map, options.have, options.spend);
  const Rules rules(map, ring, options.objective, options.breaks > 0);
  try {
    answer.path_ = shortest_walk(map, rules, options);
    answer.status_ = answer.path_.empty() ? Route::Status::none : Route::Status::found;
  } catch (const OutOfBudget&) {
    answer.status_ = Route::Status::unknown;
  } catch (const CellSearch::OutOfMemory&) {
    answer.status_ = Route::Status::unknown;
  }
  const Terrain& terrain = terrain_of(map);
  std::ranges::copy_if(answer.path_, std::back_inserter(answer.broken_),
                       [&](Pos at) { return !terrain.open.test(at); });
  return answer;
}

}  // namespace gridreach
