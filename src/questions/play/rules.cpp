#include "questions/play/rules.hpp"

#include <algorithm>
#include <bit>

#include "map/origin.hpp"
#include "map/words.hpp"
#include "questions/sources.hpp"

namespace gridreach::detail {
namespace {

void set_bit(Holdings& held, Index bit) {
  if (bit >= 0) held[bit / 32] |= 1U << (bit % 32);
}

}  // namespace

Rules::Rules(const Map& map, const KeyRing& ring, const Objective& objective, bool walls_break)
    : map_(map), ring_(ring) {
  choose_targets(objective, walls_break);
  list_doors(-1);
}

void Rules::choose_targets(const Objective& objective, bool walls_break) {
  if (!objective.start && map_.starts().size() != 1) {
    throw InputError(cat(about(map_), "the map has ",
                         map_.starts().empty() ? "no start" : "starts at " + list(map_.starts(), 4, " and "),
                         ", and a play needs just one; name it as row,col (--from)"));
  }
  start_ = objective.start ? *objective.start : map_.starts()[0];

  require_standable(map_, start_, ring_.shut_cells(), "start");
  if (std::ranges::binary_search(ring_.shut_cells(true), start_)) {
    throw InputError(cat(about(map_), "the start ", start_, " is a door that would use up a key; start beside it"));
  }
  goals_ = objective.to ? std::vector{*objective.to} : map_.goals();
  if (objective.to && !(walls_break && map_.contains(goals_[0]) && map_.cell(goals_[0]) == Cell::wall)) {
    require_standable(map_, goals_[0], {}, "goal");
  }
  collect_ = goals_.empty() ? objective.collect.value_or(Collect::items) : objective.collect;
  if (collect_) wanted_count_ = *collect_ == Collect::keys ? std::ssize(map_.keys()) : std::ssize(map_.items());
  if (goals_.empty() && wanted_count_ == 0) {
    throw InputError(cat(about(map_), "there is nothing to reach or collect: the map has no goal and no ",
                         collect_ == Collect::keys ? "keys" : "items", "; add one, or name a cell to reach (--to)"));
  }
}

void Rules::list_doors(Index banned) {
  std::vector<bool> exists(ring_.size()), opens(ring_.size());
  for (Index name = 0; name < ring_.size(); ++name) exists[name] = ring_.held(name) > 0;
  for (const Key& key : map_.keys()) exists[ring_.id(key.name)] = true;
  Index bit = 32 * ring_.size();
  Groups<>::Pairs names;
  door_bit_.assign(map_.doors().size(), -1);
  for (Index door = 0; door < std::ssize(door_bit_); ++door) {
    for (const std::string& text : map_.doors()[door].keys) {
      const Index name = ring_.id(text);
      if (!exists[name] || name == banned) continue;
      names.emplace_back(door, name);
      opens[name] = true;
      if (ring_.spent(name) && door_bit_[door] < 0) door_bit_[door] = bit++;
    }
  }
  names_of_door_ = {std::ssize(door_bit_), names};

  if (banned < 0) {  // with a name banned, the pickups keep their numbers
    for (const Key& key : map_.keys()) {
      const Index name = ring_.id(key.name);
      if (opens[name] || collect_ == Collect::keys) pickups_.push_back({key.cells, key.touch, name});
    }
    for (std::size_t i = 0; collect_ == Collect::items && i < map_.items().size(); ++i) {
      pickups_.push_back({map_.items()[i].cells, map_.items()[i].touch});
    }
  }
  for (Pickup& pickup : pickups_) {
    pickup.opens = pickup.name >= 0 && opens[pickup.name];
    pickup.spent_bit = pickup.opens && ring_.spent(pickup.name) ? bit++ : -1;
  }
  wanted_offset_ = (bit + 31) / 32;
  bit = 32 * static_cast<Index>(wanted_offset_);
  for (Pickup& pickup : pickups_) pickup.wanted_bit = collect_ == Collect::keys || pickup.name < 0 ? bit++ : -1;
}

bool Rules::has_mixed_door() const {
  for (Index door = 0; door < std::ssize(door_bit_); ++door) {
    if (may_spend_on(door) && !std::ranges::all_of(names_of(door), [&](Index name) { return ring_.spent(name); }))
      return true;
  }
  return false;
}

Rules Rules::without(Index name) const {
  Rules rules = *this;
  rules.list_doors(name);
  return rules;
}

Holdings Rules::at_start() const {
  Holdings held(wanted_offset_ + (wanted_count_ + 31) / 32, 0);
  for (Index name = 0; name < ring_.size(); ++name) {
    held[name] = static_cast<char32_t>(ring_.spent(name) ? ring_.held(name) : std::min<Index>(ring_.held(name), 1));
  }
  return held;
}

bool Rules::all_collected(const Holdings& held) const {
  Index count = 0;
  for (std::size_t i = wanted_offset_; i < held.size(); ++i) count += std::popcount<std::uint32_t>(held[i]);
  return count == wanted_count_;
}

bool Rules::is_new(const Holdings& held, Index pickup) const {
  const Pickup& thing = pickups_[pickup];
  if (thing.wanted_bit >= 0) return !has(held, thing.wanted_bit);
  if (thing.spent_bit >= 0) return !has(held, thing.spent_bit);
  return thing.opens && held[thing.name] == 0;
}

void Rules::take(Holdings& held, Index pickup) const {
  if (!is_new(held, pickup)) return;
  const Pickup& thing = pickups_[pickup];
  if (thing.opens) held[thing.name] = thing.spent_bit >= 0 ? held[thing.name] + 1 : 1;
  set_bit(held, thing.spent_bit);
  set_bit(held, thing.wanted_bit);
}

bool Rules::is_open(const Holdings& held, Index door) const {
  return (door_bit_[door] >= 0 && has(held, door_bit_[door])) ||
         std::ranges::any_of(names_of(door), [&](Index name) { return held[name] > 0 && !ring_.spent(name); });
}

bool Rules::all_open(const Holdings& held, std::span<const Index> doors) const {
  return std::ranges::all_of(doors, [&](Index door) { return is_open(held, door); });
}

std::vector<Spends> Rules::ways_to_open(const Holdings& held, std::span<const Index> doors) const {
  std::vector<Spends> ways(1);
  for (const Index door : doors) {
    if (is_open(held, door)) continue;
    std::vector<Spends> longer;
    for (const Spends& way : ways) {
      for (const Index name : names_of(door)) {
        if (std::ranges::count(way, name, &Spend::name) >= held[name]) continue;
        longer.emplace_back(way).push_back({door, name});
      }
    }
    if (longer.size() > 1 << 16)
      throw InputError(about(map_) + "too many doors lie on one cell; keep one door to a cell");
    ways = std::move(longer);
  }
  return ways;
}

void Rules::spend(Holdings& held, const Spends& spends) const {
  for (const auto [door, name] : spends) {
    --held[name];
    set_bit(held, door_bit_[door]);
  }
}

}  // namespace gridreach::detail
