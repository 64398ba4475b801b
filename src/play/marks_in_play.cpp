#include "play/marks_in_play.hpp"

#include <algorithm>

namespace gridreach::detail {

MarksInPlay::MarksInPlay(const KeyRing& of_ring, std::span<const Goal> with_goals)
    : ring(of_ring), locks(ring.locks()) {
  const Map& map = ring.map();
  pickups.reserve(map.keys().size() + map.items().size());
  for (const Key& key : map.keys()) {
    note_work(8);
    pickups.push_back(
        {key.cells, key.touch, ring.condition_of(key), ring.id(key.name), ring.ids(key.takes), key.again});
  }
  for (const Item& item : map.items()) pickups.push_back({item.cells, item.touch, ring.condition_of(item)});
  for (const Switch& switch_ : map.switches()) {
    switches.push_back({switch_.cells, switch_.touch, ring.condition_of(switch_), ring.ids(switch_.toggles),
                        ring.ids(switch_.takes), switch_.forced});
  }
  for (const Goal& goal : with_goals) goals.push_back({goal.at, ring.condition_of(goal)});
}

std::vector<bool> MarksInPlay::names_given() const {
  std::vector<bool> given(ring.size());
  for (const Pickup& pickup : pickups) {
    if (pickup.is_key()) given[pickup.name] = true;
  }
  for (const SwitchInPlay& switch_ : switches) {
    for (const Index name : switch_.toggles) given[name] = true;
  }
  for (const Plate& plate : ring.map().plates()) {
    for (const Index name : ring.ids(plate.gives)) given[name] = true;
  }
  return given;
}

void MarksInPlay::narrow_to(const Available& available) {
  const auto is_absent = [&](Index name) { return !available(name); };
  locks = locks.among(available);
  for (Pickup& pickup : pickups) {
    pickup.condition = pickup.condition.among(available);
    pickup.condition.never_holds |= pickup.is_key() && is_absent(pickup.name);
    std::erase_if(pickup.takes, is_absent);
  }
  for (SwitchInPlay& switch_ : switches) {
    switch_.condition = switch_.condition.among(available);
    std::erase_if(switch_.toggles, is_absent);
    std::erase_if(switch_.takes, is_absent);
  }
  for (GoalCell& goal : goals) goal.condition = goal.condition.among(available);
}

bool MarksInPlay::has_unless_or_takes() const {
  const auto takes = [](const auto& mark) { return !mark.takes.empty(); };
  bool found = std::ranges::any_of(pickups, takes) || std::ranges::any_of(switches, takes);
  for_each_condition([&](const Condition& condition) { found |= !condition.unless.empty(); });
  return found;
}

std::vector<Pos> MarksInPlay::cells() const {
  std::vector<Pos> all;
  const auto add = [&](Pos at) {
    if (ring.map().contains(at)) all.push_back(at);
  };
  for (const GoalCell& goal : goals) add(goal.at);
  for (const Pickup& pickup : pickups) for_each_pickup_cell(ring.map(), pickup, add);
  for (const SwitchInPlay& switch_ : switches) for_each_pickup_cell(ring.map(), switch_, add);
  for (const Door& door : ring.map().doors()) all.insert(all.end(), door.cells.begin(), door.cells.end());
  return all;
}

}  // namespace gridreach::detail
