#include "play/check/plan.hpp"

#include <algorithm>

#include "play/waiting_flood.hpp"

namespace gridreach::detail {

bool Decision::leads_to(const LevelGraph& level, Place place) const {
  return to >= 0 ? place == to : std::ranges::count(level.doors(place), spends[0].door) > 0;
}

Settled::Settled(const LevelGraph& level, PlayState from) : state(std::move(from)), zone(level.zone(state)) {
  if (take_all_in_zone(level)) {
    take_all_as_the_zone_grows(level);
    zone = level.zone(state);
  }
  state.place = std::ranges::min(zone);
  const Rules& rules = level.rules();
  can_finish = rules.all_collected(state.held) && (rules.marks().goals.empty() || reaches_goal(level));
}

// Returns true if a key that was picked up may open more places.
bool Settled::take_all_in_zone(const LevelGraph& level) {
  bool more_open = false;
  for (const Place place : zone) {
    for (const Index pickup : level.pickups(place)) {
      more_open |= level.rules().opens_more(state.held, pickup);
      level.rules().take(state.held, pickup);
    }
  }
  return more_open;
}

// The zone is the intersection of the places reachable from the player and the places that can reach the player. Both
// sets only grow.
void Settled::take_all_as_the_zone_grows(const LevelGraph& level) {
  const Rules& rules = level.rules();
  WaitingFlood ahead(level.arcs()), behind(level.arcs_backward());
  std::vector<Place> to_search;
  const auto admits = [&](Place place) { return !level.ends_play(place) && level.is_open(state.held, place); };
  const auto search_if_in_zone = [&](Place place) {
    if (ahead.has_reached(place) && behind.has_reached(place)) to_search.push_back(place);
  };
  const auto take = [&](Index pickup) {
    const bool opens_more = rules.opens_more(state.held, pickup);
    rules.take(state.held, pickup);
    if (!opens_more) return;
    for (const Place place : level.layout().places_depending_on(rules.marks().pickups[pickup].name)) {
      note_work(1);
      ahead.try_again(place);
      behind.try_again(place);
      search_if_in_zone(place);
    }
  };
  ahead.meet(state.place);
  behind.meet(state.place);
  while (!ahead.is_idle() || !behind.is_idle() || !to_search.empty()) {
    ahead.run(admits, search_if_in_zone);
    behind.run(admits, search_if_in_zone);
    for (const Place place : std::exchange(to_search, {})) std::ranges::for_each(level.pickups(place), take);
  }
}

// A goal with no path back lies just outside the zone. If a goal's place gives the key that the goal needs, it is found
// only through the decision to go there.
bool Settled::reaches_goal(const LevelGraph& level) const {
  const auto open_goal = [&](Place place) {
    return level.is_goal(state.held, place) && level.is_open(state.held, place);
  };
  return std::ranges::any_of(zone, [&](Place place) {
    return level.is_goal(state.held, place) || std::ranges::any_of(level.next(place), open_goal);
  });
}

std::vector<Decision> Settled::decisions(const LevelGraph& level) const {
  std::vector<bool> is_known = level.as_set(zone);
  std::vector<Decision> all;
  for (const Place place : zone) {
    for (const Place next : level.next(place)) {
      if (is_known[next]) continue;
      is_known[next] = true;
      for (Spends& spends : level.rules().ways_to_open(state.held, level.doors(next))) {
        all.push_back({next, std::move(spends)});
      }
    }
  }
  return all;
}

}  // namespace gridreach::detail
