#include "play/rules.hpp"

#include <algorithm>
#include <utility>

#include "map/origin.hpp"

namespace gridreach::detail {

bool Rules::is_at_goal(const Inventory& held, std::span<const Index> goals) const {
  for (const Index goal : goals) {
    if (marks_.goals[goal].condition.holds(held.counts())) return true;
  }
  return marks_.goals.empty();
}

bool Rules::has_key_left(const Inventory& held, Index pickup) const {
  const Effect& effect = effects_[pickup];
  if (!effect.changes_keys || (effect.taken_flag >= 0 && held.has_flag(effect.taken_flag))) return false;
  const Pickup& key = marks_.pickups[pickup];
  if (key.again) return held.count(key.name) == 0;
  // If the player already has enough, one more key matters only if it takes other keys away, or if the name can be lost
  // (this key is then no longer there to be picked up later).
  return held.count(key.name) < names_[key.name].most || names_[key.name].can_be_lost || !key.takes.empty();
}

bool Rules::has_something_left(const Inventory& held, Index pickup) const {
  const Index thing = effects_[pickup].thing;
  return (thing >= 0 && !held.has_collected(thing)) || has_key_left(held, pickup);
}

bool Rules::any_new(const Inventory& held, std::span<const Index> pickups) const {
  for (const Index pickup : pickups) {
    if (is_new(held, pickup)) return true;
  }
  return false;
}

bool Rules::opens_more(const Inventory& held, Index pickup) const {
  const Pickup& key = marks_.pickups[pickup];
  return has_key_left(held, pickup) && !is_used_up(key.name) && key.condition.holds(held.counts());
}

void Rules::take(Inventory& held, Index pickup) const {
  if (!is_new(held, pickup)) return;
  const Effect& effect = effects_[pickup];
  if (effect.thing >= 0) held.collect(effect.thing);
  if (!has_key_left(held, pickup)) return;
  const Pickup& key = marks_.pickups[pickup];
  if (effect.taken_flag >= 0) held.set_flag(effect.taken_flag);
  for (const Index name : key.takes) held.set_count(name, 0);
  if (held.count(key.name) < names_[key.name].most) held.set_count(key.name, held.count(key.name) + 1);
}

// One pickup may make the condition of another true, so this repeats until nothing changes. Each pickup gives at most
// once per call.
void Rules::pick_up(Inventory& held, std::span<const Index> pickups, const PlayObserver& observer) const {
  std::vector<Index> renewed_keys;
  for (bool changed = true; changed;) {
    changed = false;
    for (const Index pickup : pickups) {
      if (!is_new(held, pickup) || std::ranges::count(renewed_keys, pickup) > 0) continue;
      if (marks_.pickups[pickup].again && has_key_left(held, pickup)) renewed_keys.push_back(pickup);
      if (observer.picked_up) observer.picked_up(pickup);
      take(held, pickup);
      changed = pickups.size() > 1;
    }
  }
}

void Rules::arrive(Inventory& held, const NodeMarks& here, const PlayObserver& observer) const {
  pick_up(held, here.pickups, observer);
  for (const Index number : here.switches) {
    const SwitchInPlay& switch_ = marks_.switches[number];
    if (switch_.forced && switch_.condition.holds(held.counts())) flip(held, number, here, observer);
  }
}

bool Rules::can_flip(const Inventory& held, Index switch_) const {
  return !marks_.switches[switch_].forced && marks_.switches[switch_].condition.holds(held.counts());
}

void Rules::flip(Inventory& held, Index switch_, const NodeMarks& here, const PlayObserver& observer) const {
  if (observer.flipped) observer.flipped(switch_);
  for (const Index name : marks_.switches[switch_].takes) held.set_count(name, 0);
  for (const Index name : marks_.switches[switch_].toggles) held.set_count(name, held.count(name) > 0 ? 0 : 1);
  pick_up(held, here.pickups, observer);
}

bool Rules::is_open(const Inventory& held, Index door) const {
  const Lock lock = locks()[door];
  const bool is_unlocked = was_unlocked(held, door) || lock.is_unlocked_for_free(held.counts()) ||
                           (held.borrows() && lock.can_be_unlocked(held.borrowed()));
  return is_unlocked && lock.condition().holds(held.counts());
}

bool Rules::all_open(const Inventory& held, Doors doors) const {
  for (const Index door : doors) {
    if (!is_open(held, door)) return false;
  }
  return true;
}

// Each condition is tested before any key is spent.
std::vector<Spends> Rules::ways_to_open(const Inventory& held, Doors doors, Doors inside) const {
  constexpr std::size_t most_ways = 1 << 16;
  std::vector<Spends> ways(1);
  for (const Index door : doors) {
    if (is_open(held, door) || std::ranges::binary_search(inside, door)) continue;
    if (!locks()[door].can_be_opened(held.counts())) return {};
    std::vector<Spends> longer;
    for (const Spends& way : ways) {
      const auto left = [&](Index name) {
        Index count = held.count(name);
        for (const Spend& earlier : way) count -= earlier.name == name ? earlier.count : 0;
        return count;
      };
      const auto extend = [&](const Opener& keys) {
        longer.emplace_back(way).push_back({door, keys.name, keys.count});
      };
      locks()[door].for_each_key_to_spend(left, extend);
    }
    if (longer.size() > most_ways) {
      throw InputError(about(ring().map()) + "too many doors lie on one cell; use one door per cell");
    }
    ways = std::move(longer);
  }
  return ways;
}

bool Rules::would_open(Inventory held, const Spends& spends, Doors doors) const {
  for (const Spend& one : spends) {
    if (held.count(one.name) < one.count) return false;
    spend(held, {one});
  }
  return all_open(held, doors);
}

void Rules::spend(Inventory& held, const Spends& spends) const {
  for (const auto [door, name, count] : spends) {
    held.set_count(name, held.count(name) - count);
    held.set_flag(opened_flag_[door]);
  }
}

std::vector<Spends> Rules::ways_to_take_link(const PlayState& from, const SpecialLink& special_link,
                                             const MarkIndex& marks) const {
  if (!is_open(from.held, special_link.lock)) return {};
  return ways_to_open(from.held, marks.doors(special_link.to), marks.doors(from.place));
}

bool Rules::must_take_link(const PlayState& state, std::span<const SpecialLink> special_links,
                           const MarkIndex& marks) const {
  return std::ranges::any_of(special_links, [&](const SpecialLink& special_link) {
    return special_link.is_forced && !ways_to_take_link(state, special_link, marks).empty();
  });
}

}  // namespace gridreach::detail
