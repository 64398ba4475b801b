#include "questions/play/plan.hpp"

#include <algorithm>

namespace gridreach::detail {

Settled::Settled(const Level& level, State from) : state(std::move(from)) {
  const Rules& rules = level.rules();
  for (bool more_doors_open = true; more_doors_open;) {
    more_doors_open = false;
    zone = level.zone(state);
    for (const Place place : zone) {
      for (const Index pickup : level.pickups(place)) {
        const Rules::Pickup& thing = rules.pickups()[pickup];
        more_doors_open |= thing.opens && thing.spent_bit < 0 && state.held[thing.name] == 0;
        rules.take(state.held, pickup);
      }
    }
  }
  state.place = std::ranges::min(zone);
  const auto open_goal = [&](Place place) { return level.is_goal(place) && level.is_open(state.held, place); };
  const auto by_a_goal = [&](Place place) {
    return level.is_goal(place) || std::ranges::any_of(level.next(place), open_goal);
  };
  can_finish = rules.all_collected(state.held) && (rules.goals().empty() || std::ranges::any_of(zone, by_a_goal));
}

Place Settled::target(const Level& level, const Decision& decision) const {
  for (std::size_t i = 0; decision.to < 0 && i < zone.size(); ++i) {
    for (const Place next : level.next(zone[i])) {
      if (leads_to(level, decision, next)) return next;
    }
  }
  return decision.to;
}

Settled Settled::after(const Level& level, const Decision& decision) const {
  State next = state;
  level.enter(next, target(level, decision), decision.spends);
  return {level, std::move(next)};
}

Plan Settled::decisions(const Level& level, bool useful_only) const {
  enum Mark : std::uint8_t { kOutside, kInside, kListed };
  std::vector<Mark> marks(level.size());
  for (const Place place : zone) marks[place] = kInside;
  const auto is_useful = [&](Place place) {
    return level.is_goal(place) || level.has_new(state.held, place) ||
           std::ranges::any_of(level.next(place), [&](Place next) { return marks[next] != kInside; });
  };
  Plan all;
  for (const Place place : zone) {
    for (const Place next : level.next(place)) {
      if (marks[next] != kOutside) continue;
      marks[next] = kListed;
      if (useful_only && !is_useful(next)) continue;
      for (Spends& spends : level.rules().ways_to_open(state.held, level.doors(next)))
        all.push_back({next, std::move(spends)});
    }
  }
  return all;
}

bool leads_to(const Level& level, const Decision& decision, Place place) {
  return decision.to >= 0 ? place == decision.to : std::ranges::count(level.doors(place), decision.spends[0].door) > 0;
}

}  // namespace gridreach::detail
