#include "play/check/player.hpp"

#include <algorithm>

namespace gridreach::detail {

Player::Player(const LevelGraph& level)
    : level_(level), state_(level.start()), came_from_(level.size(), -1), emptied_next_(level.size()) {}

bool Player::is_in_zone(Place place) {
  if (level_.is_two_way()) return !level_.ends_play(place) && level_.is_open(state_.held, place);
  if (zone_.empty()) zone_ = level_.as_set(level_.zone(state_));
  return zone_[place];
}

// BFS within the zone. For each place, `wanted_next_to` returns a wanted successor of it, or -1. Returns the first such
// successor, or -1 if there is none.
Place Player::search(const std::function<Place(Place)>& wanted_next_to) {
  note_work(std::ssize(met_));
  for (const Place place : met_) came_from_[place] = -1;
  met_ = {state_.place};
  came_from_[state_.place] = state_.place;
  const auto meet = [&](Place place, Place from) {
    if (came_from_[place] >= 0) return;
    came_from_[place] = from;
    met_.push_back(place);
  };
  for (std::size_t i = 0; i < met_.size(); ++i) {
    const Place from = met_[i];
    if (i > 0 && !is_in_zone(from)) continue;
    if (const Place found = wanted_next_to(from); found >= 0) {
      meet(found, from);
      return found;
    }
    for (const Place next : level_.next(from)) meet(next, from);
  }
  return -1;
}

std::vector<Place> Player::places_in_reach() {
  search([](Place) { return -1; });
  return {met_.begin() + 1, met_.end()};
}

void Player::step(Place place, const Spends& spends) {
  const Rules& rules = level_.rules();
  const auto opens_more = [&](Index pickup) { return rules.opens_more(state_.held, pickup); };
  WalkStep step{place};
  if (!level_.is_open(state_.held, place)) {
    const std::vector<Spends> ways = rules.ways_to_open(state_.held, level_.doors(place));
    step.spends = std::ranges::count(ways, spends) > 0 ? spends : ways.at(0);
  }
  if (!zone_.empty() && (!zone_[place] || std::ranges::any_of(level_.pickups(place), opens_more))) zone_.clear();
  level_.make(state_, step);
  if (!level_.layout().is_gate(place)) walk_.push_back(std::move(step));
}

// Follows the path that the last search found.
void Player::walk_to(Place last, const Spends& spends) {
  std::vector<Place> way;
  for (Place place = last; place != state_.place; place = came_from_[place]) way.push_back(place);
  for (; !way.empty() && !level_.is_over(state_); way.pop_back()) step(way.back(), spends);
}

// False if there is no such place in reach, or play is over.
bool Player::go_to_nearest(const Wanted& wanted, const Spends& spends) {
  if (level_.is_over(state_)) return false;
  const Place found = search([&](Place from) -> Place {
    for (const Place next : level_.next(from)) {
      if (came_from_[next] < 0 && wanted(next)) return next;
    }
    return -1;
  });
  if (found >= 0) walk_to(found, spends);
  return found >= 0;
}

void Player::go_to(Place place, const Spends& spends) {
  go_to_nearest([&](Place other) { return other == place; }, spends);
}

// A region may be adjacent to very many pickups, so those that are already taken are examined only once.
bool Player::fetch() {
  if (level_.is_over(state_)) return false;
  const Place found = search([&](Place from) -> Place {
    const std::span<const Place> next = level_.next(from);
    std::size_t& emptied = emptied_next_[from];
    while (emptied < next.size() && !level_.has_something_left(state_.held, next[emptied])) ++emptied;
    for (const Place place : next.subspan(emptied)) {
      if (level_.has_new(state_.held, place) && is_in_zone(place)) return place;
    }
    return -1;
  });
  if (found >= 0) walk_to(found, {});
  return found >= 0;
}

void Player::follow(const Plan& plan) {
  for (const Decision& decision : plan) {
    const auto can_make_it_at = [&](Place place) {
      return decision.leads_to(level_, place) &&
             level_.rules().would_open(state_.held, decision.spends, level_.doors(place));
    };
    for (bool more = !level_.is_two_way(); more;) more = fetch();  // there may be no way back
    while (!go_to_nearest(can_make_it_at, decision.spends)) {
      if (!fetch()) return;
    }
  }
}

void Player::finish() {
  const auto open_goal = [&](Place place) {
    return level_.is_goal(state_.held, place) && level_.is_open(state_.held, place);
  };
  while (!level_.is_won(state_)) {
    if (level_.rules().all_collected(state_.held) && go_to_nearest(open_goal)) continue;
    if (!fetch()) return;
  }
}

}  // namespace gridreach::detail
