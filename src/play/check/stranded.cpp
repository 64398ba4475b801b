#include "play/check/stranded.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace gridreach::detail {

StrandedPlaces::StrandedPlaces(const Board& board, const LevelGraph& level, Solver& solver)
    : board_(board), level_(level), solver_(solver), is_listed_(level.size()), is_passed_(level.size()) {}

bool StrandedPlaces::is_arrow(Place place) const {
  if (!board_.is_cell(place)) return false;
  const Map& map = board_.moves().map();
  const Pos at = board_.cell(place);
  return std::has_single_bit(map.exit_sides(at)) && (map.enter_sides(at) & map.exit_sides(at)) == 0;
}

bool StrandedPlaces::has_no_choice(const PlayState& state) const {
  return board_.is_cell(state.place) && (is_arrow(state.place) || level_.must_take_link(state)) &&
         level_.steps_from(state).size() == 1;
}

// In a monotone level: do arrows and forced links carry a player from here to the same place with any inventory?
bool StrandedPlaces::has_one_end(Place first) const {
  const Inventory least = level_.start().held;
  std::set<Place> seen{first};
  for (std::vector<Place> pending{first}; !pending.empty();) {
    const Place place = pending.back();
    pending.pop_back();
    const Layout& layout = level_.layout();
    if (!layout.is_gate(place) && !is_arrow(place) &&
        std::ranges::none_of(layout.special_links(place), &SpecialLink::is_forced))
      continue;
    for (const Place next : level_.next(place)) {
      if (!level_.rules().all_open(least, layout.marks().doors(next))) return false;
      if (seen.insert(next).second) pending.push_back(next);
      note_work(8);
    }
  }
  return true;
}

void StrandedPlaces::add(Walk walk) {
  PlayState state = level_.start();
  for (const WalkStep& step : walk) level_.make(state, step);
  std::vector<Place> passed;
  while (has_no_choice(state) && std::ranges::count(passed, state.place) == 0) {
    note_work(std::ssize(passed));
    passed.push_back(state.place);
    level_.make(state, walk.emplace_back(level_.steps_from(state)[0]));
  }
  if (!is_listed(state.place)) walks_.push_back(std::move(walk));
  for (const Place place : level_.zone(state)) is_listed_[level_.layout().ground_of(place)] = true;
  for (const Place place : passed) is_passed_[level_.layout().ground_of(place)] = true;
}

// Requires a monotone level in which no key is spent. If a player can return with the starting inventory, then any
// inventory allows it. A player who cannot return even in the best case was stranded before this arc.
std::vector<std::pair<Place, Place>> StrandedPlaces::arcs_that_may_strand() {
  const BestCase best = level_.best_case_without({});
  const Place start = level_.start_place();
  const std::vector<Place> may_return = level_.flood_backward({start, level_.layout().ground_of(start)},
                                                              [&](Place place) { return best.has_reached(place); });
  const PlayState at_start = level_.start();
  std::vector<std::pair<Place, Place>> arcs;
  for (const Place from : may_return) {
    for (const Place to : level_.next(from)) {
      if (!best.has_reached(to) || level_.is_two_way(from, to)) continue;
      if (!solver_.can_win_from(level_.after(at_start, {to}))) arcs.emplace_back(from, to);
    }
  }
  return arcs;
}

void StrandedPlaces::add_all() {
  Budget& budget = solver_.new_budget();
  LosingWalkSearch search = solver_.losing_walk_search();
  search.fewest_changes_first = true;
  // If the arcs that may strand the player are known, the search can stop as soon as the walks cover all of them.
  const bool knows_arcs = solver_.traits().monotone && !level_.rules().locks().may_spend();
  std::vector<std::pair<Place, Place>> arcs;
  if (knows_arcs) {
    arcs = arcs_that_may_strand();
    search.risky.clear();
    for (const auto& arc : arcs) search.risky.push_back(arc.first);
  }
  const bool knows_ends =
      knows_arcs && std::ranges::all_of(arcs, [&](const auto& arc) { return has_one_end(arc.second); });
  const auto is_covered = [&](const auto& arc) {
    return is_listed(arc.second) || is_passed_[level_.layout().ground_of(arc.second)];
  };
  const auto is_done = [&] { return knows_ends && std::ranges::all_of(arcs, is_covered); };
  if (is_done()) return;
  search.run(level_, budget, [&](Walk walk) {
    add(std::move(walk));
    return is_done();
  });
}

}  // namespace gridreach::detail
