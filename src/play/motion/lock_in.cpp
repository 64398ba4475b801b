#include "play/motion/lock_in.hpp"

#include <algorithm>
#include <set>

namespace gridreach::detail {

LockInTest::LockInTest(Forecast& forecast)
    : forecast_(forecast), game_(forecast.game()), arena_(game_.arena()), frozen_(arena_), is_reached_(arena_.size()) {
  const Rules& rules = game_.rules();
  for (Index name = 0; name < rules.ring().size(); ++name) has_other_source_.push_back(rules.ring().held(name) > 0);
  for (const Pickup& pickup : rules.marks().pickups) {
    if (pickup.is_key()) has_other_source_[pickup.name] = true;
  }
  for (const SwitchInPlay& switch_ : rules.marks().switches) {
    for (const Index name : switch_.toggles) has_other_source_[name] = true;
  }
}

bool LockInTest::may_hold(Amount amount, const Blocks& blocks) {
  const Demand* demand = has_other_source_[amount.name] ? nullptr : forecast_.demand_for(amount);
  return demand == nullptr || demand->estimate(blocks, frozen_).lacking == 0;
}

bool LockInTest::may_enter(Spot spot, const Situation& situation) {
  const auto may_be_held = [&](Amount amount) { return may_hold(amount, situation.blocks); };
  return !frozen_.contains(spot) && game_.may_pass_doors(situation.at, spot, may_be_held);
}

bool LockInTest::flood_map(const Situation& situation) {
  for (const Spot spot : reached_) is_reached_[spot] = false;
  reached_.assign(1, situation.at);
  is_reached_[situation.at] = true;
  const auto reach = [&](Spot spot) {
    if (spot != no_spot && !is_reached_[spot] && may_enter(spot, situation))
      is_reached_[reached_.emplace_back(spot)] = true;
  };
  for (std::size_t i = 0; i < reached_.size(); ++i) {
    const Spot from = reached_[i];
    if (arena_.map_of(from) != arena_.map_of(situation.at)) return false;
    for (int direction = 0; direction < arena_.directions(); ++direction) reach(arena_.ahead(from, direction));
    for (const LinkMove& link : arena_.links(from)) reach(arena_.spot_at(link.to));
    note_work(8);
  }
  return true;
}

bool LockInTest::reaches_objective(const Situation& situation) const {
  const Rules& rules = game_.rules();
  bool has_goal = rules.marks().goals.empty();
  std::set<Index> things;
  for (const Spot spot : reached_) {
    has_goal |= !game_.marks().goals(spot).empty();
    for (const Index pickup : game_.marks().pickups(spot)) things.insert(rules.thing_of(pickup));
  }
  for (Index thing = 0; thing < rules.things(); ++thing) {
    if (!situation.held.has_collected(thing) && !things.contains(thing)) return false;
  }
  const auto may_be_met = [&](const Demand& demand) { return demand.estimate(situation.blocks, frozen_).lacking == 0; };
  return has_goal && std::ranges::all_of(forecast_.targets(), may_be_met);
}

bool LockInTest::is_lost(const Situation& situation) {
  if (arena_.map_of(situation.at) < 0) return false;
  frozen_.clear(true);
  for (const Room& room : arena_.rooms()) frozen_.add(room, room.of(situation.blocks));
  return flood_map(situation) && !reaches_objective(situation);
}

}  // namespace gridreach::detail
