#include "play/route/router.hpp"

#include <set>
#include "play/key_flood.hpp"
#include "play/route/tour.hpp"
#include "play/shortfall.hpp"
#include "search/cell_search.hpp"
#include "search/cost_search.hpp"

namespace gridreach::detail {
namespace {

bool can_change_inventory(const Rules& rules) {
  const MarksInPlay& marks = rules.marks();
  return !marks.pickups.empty() || !marks.switches.empty() || marks.locks.may_spend();
}

// The cells of the doors that may be shut at some time, in scan order.
std::vector<Pos> cells_of_doors_not_always_open(const Rules& rules) {
  const Inventory at_start = rules.at_start();
  const bool may_close = can_change_inventory(rules) && !rules.is_monotone();
  const std::vector<Door>& doors = rules.ring().map().doors();
  std::vector<Pos> cells;
  for (Index door = 0; door < std::ssize(doors); ++door) {
    if (may_close || !rules.is_open(at_start, door))
      cells.insert(cells.end(), doors[door].cells.begin(), doors[door].cells.end());
  }
  std::ranges::sort(cells);
  return cells;
}

}  // namespace

Sum sum_of(const Map& map, const RouteOptions& options) {
  return options.by.value_or(map.has_costs() ? By::cost : By::steps) == By::cost ? Sum::cost : Sum::steps;
}

Router::Router(const Map& map, const RouteOptions& options)
    : map_(map),
      options_(options),
      sum_(sum_of(map, options)),
      neighbourhood_(options.connectivity, options.corners),
      ring_(map, options.have, options.spend) {}

FoundPath Router::find(const Objective& objective) {
  const Targets targets = targets_of(objective, ring_, options_.breaks > 0);
  if (!targets.off_map.empty()) return {};
  const Rules rules(ring_, targets);
  if (!moves_) moves_.emplace(map_, neighbourhood_, cells_of_doors_not_always_open(rules));
  FoundPath found_path = search(rules);
  if (sum_ == Sum::steps) found_path.cost = cost_along(found_path.path);
  return found_path;
}

// If the inventory cannot change and there is no special link, one search over cells is enough. Otherwise this searches
// for the best order of keys, doors and items, using the paths between them.
FoundPath Router::search(const Rules& rules) {
  Budget budget(options_.budget);
  if (!can_change_inventory(rules) && moves_->special_links.empty()) return search_cells(rules);
  if (options_.breaks == 0 && is_out_of_reach(rules)) return {};
  return shortest_tour(*moves_, rules, {sum_, options_.breaks}, budget);
}

// A quick test for an impossible objective. The full search would try every order before it failed.
bool Router::is_out_of_reach(const Rules& rules) const {
  const PlayMoves cutting_corners(map_, Neighbourhood(options_.connectivity));
  const KeyFlood flood(cutting_corners, rules.marks(), std::array{rules.start()}, 1);
  return !wins_at_best(rules, flood.best(), rules.at_start());
}

FoundPath Router::search_cells(const Rules& rules) {
  std::vector<Pos> goals;
  for (const GoalCell& goal : rules.marks().goals) {
    if (goal.condition.holds(ring_.in_hand())) goals.push_back(goal.at);
  }
  if (goals.empty()) return {};
  if (std::ranges::count(goals, rules.start()) > 0) return {{rules.start()}};
  if (sum_ == Sum::steps || options_.breaks > 0) {
    CellSearch search(moves_->plain, goals, {sum_, options_.breaks}, most_search_bytes());
    for (const Pos at : moves_->plain.shut()) search.block(at);
    return search.to_nearest(rules.start(), goals);
  }
  if (!graph_) graph_.emplace(moves_->plain, sum_);
  if (goals.size() > 1 || !JumpPoints::suits(*graph_)) return find_cheapest_path(*graph_, rules.start(), goals);
  if (!jump_points_) jump_points_.emplace(*graph_);
  return jump_points_->find(rules.start(), goals[0]);
}

// A path does not record which move led from one cell to the next. If a link joins two neighbouring cells, the move is
// assumed to be a step, unless no step is possible or the link is forced.
double Router::cost_along(const std::vector<Pos>& path) const {
  const PlayMoves& all = *moves_;
  std::set<std::pair<Pos, Pos>> links_taken;
  for (const std::span<const LinkMove> link_moves :
       {all.plain.link_moves(), std::span<const LinkMove>(all.special_links)}) {
    for (const LinkMove& link_move : link_moves) {
      const std::optional<int> direction = neighbourhood_.direction_between(link_move.from, link_move.to);
      if (direction && link_move.is_link() && (link_move.forced || !all.plain.can_step(link_move.from, *direction)))
        links_taken.emplace(link_move.from, link_move.to);
    }
  }
  const StepCosts costs(map_, Sum::cost);
  double cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const std::optional<int> direction = neighbourhood_.direction_between(path[i - 1], path[i]);
    const bool is_step = direction && !links_taken.contains({path[i - 1], path[i]});
    cost += is_step ? costs.of_step(path[i - 1], *direction) : plain_cost;
  }
  return cost;
}

}  // namespace gridreach::detail
