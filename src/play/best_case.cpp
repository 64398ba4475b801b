#include "play/best_case.hpp"

#include <algorithm>
#include <utility>

namespace gridreach::detail {

BestCase::BestCase(const Layout& layout, const MarksInPlay& marks)
    : layout_(&layout),
      marks_(&marks),
      flood_(layout.arcs()),
      counts_(marks.ring.size()),
      began_with_some_(marks.ring.size()),
      banned_(marks.ring.size()),
      open_(marks.locks.size()),
      taken_(marks.pickups.size()),
      flipped_(marks.switches.size()) {
  for (Index name = 0; name < marks.ring.size(); ++name) set_count(name, marks.ring.held(name));
}

void BestCase::set_count(Index name, Index count) {
  counts_[name] = count;
  began_with_some_[name] = count > 0 ? 1 : 0;
}

void BestCase::ban(Index name) {
  banned_[name] = 1;
  counts_[name] = 0;
}

void BestCase::start_at(Place place) {
  for (const Index door : layout_->marks().doors(place)) set_open(door);
  meet(place);
}

bool BestCase::is_open(Index door) const {
  const Lock lock = marks_->locks[door];
  return open_[door] != 0 || (lock.can_be_unlocked(counts()) && lock.condition().needs_are_met(counts()));
}

bool BestCase::all_open(Place place) const {
  for (const Index door : layout_->marks().doors(place)) {
    if (!is_open(door)) return false;
  }
  return true;
}

// A switch, or a key with `again`, gives a key only to a player who has none of that name. In the best case this
// happens before any other such key is found, so it adds one unless the player began with some.
void BestCase::give(Index name, bool only_if_none) {
  if (banned_[name] != 0) return;
  round_.names.push_back(name);
  if (!only_if_none || std::exchange(began_with_some_[name], 1) == 0) gains_.push_back(name);
}

void BestCase::search(Place place) {
  for (const Index number : layout_->marks().pickups(place)) {
    const Pickup& pickup = marks_->pickups[number];
    if (taken_[number] != 0 || !pickup.condition.needs_are_met(counts())) continue;
    taken_[number] = 1;
    round_.pickups.push_back(number);
    if (pickup.is_key()) give(pickup.name, pickup.again);
  }
  for (const Index number : layout_->marks().switches(place)) {
    const SwitchInPlay& switch_ = marks_->switches[number];
    if (flipped_[number] != 0 || !switch_.condition.needs_are_met(counts())) continue;
    flipped_[number] = 1;
    for (const Index name : switch_.toggles) give(name, true);
  }
}

void BestCase::apply_gains() {
  std::ranges::sort(gains_);
  Index last = -1;
  for (const Index name : gains_) {
    const bool had_enough = counts_[name]++ >= marks_->ring.enough(name);
    if (std::exchange(last, name) == name || had_enough) continue;
    note_work(std::ssize(layout_->places_depending_on(name)));
    for (const Place place : layout_->places_depending_on(name)) {
      flood_.try_again(place);
      if (has_reached(place)) to_search_again_.push_back(place);
    }
  }
  gains_.clear();
}

const BestCase::Round& BestCase::play_round() {
  round_.places.clear();
  round_.pickups.clear();
  round_.names.clear();
  for (const Place place : to_search_again_) search(place);
  to_search_again_.clear();
  flood_.run([&](Place place) { return all_open(place); },
             [&](Place place) {
               round_.places.push_back(place);
               search(place);
               for (const Index goal : layout_->marks().goals(place)) goals_reached_.push_back(goal);
             });
  apply_gains();
  return round_;
}

void BestCase::play_out() {
  while (!is_over()) play_round();
}

bool BestCase::has_reached_a_goal() const {
  return std::ranges::any_of(goals_reached_,
                             [&](Index goal) { return marks_->goals[goal].condition.needs_are_met(counts()); });
}

}  // namespace gridreach::detail
