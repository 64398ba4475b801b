#include "play/motion/guide.hpp"

#include <algorithm>
#include <utility>

namespace gridreach::detail {
namespace {

void add_room(Leg& leg, Index room) {
  if (room >= 0 && std::ranges::count(leg.rooms, room) == 0) leg.rooms.push_back(room);
}

void add_demand(Leg& leg, const Demand* demand) {
  if (demand == nullptr || std::ranges::count(leg.demands, demand) > 0) return;
  leg.demands.push_back(demand);
  for (const Index room : demand->rooms()) add_room(leg, room);
}

}  // namespace

Guide guide_along(Forecast& forecast, const Situation& from, const CellWalk& walk) {
  const Game& game = forecast.game();
  const Arena& arena = game.arena();
  Guide guide;
  Leg leg;
  const auto end_leg = [&](Leg::Ends ends, Spot spot) {
    leg.ends = ends;
    leg.spot = spot;
    guide.push_back(std::exchange(leg, {}));
  };
  const auto add_demands_at = [&](Spot spot) {
    game.for_each_amount_at(spot, [&](Amount amount, bool is_needed) {
      const PlateSet* set = forecast.plates_of(amount.name);
      if (is_needed) add_demand(leg, forecast.demand_for(amount));
      for (const Demand& all : set != nullptr ? set->by_room : std::span<const Demand>()) add_room(leg, all.rooms()[0]);
    });
  };
  std::vector<bool> is_visited(arena.rooms().size());
  auto flip = walk.flips.begin();
  for (Index step = 0; step < std::ssize(walk.path); ++step) {
    const Spot spot = arena.spot_at(walk.path[step]);
    const Index room = arena.room_of(spot);
    add_room(leg, room);
    const bool is_at_a_block = arena.has_block(from.blocks, BlockPlace(spot));
    if (is_at_a_block && !is_visited[room]) {
      is_visited[room] = true;
      for (const Demand& targets : forecast.targets()) add_demand(leg, targets.rooms()[0] == room ? &targets : nullptr);
      if (!leg.demands.empty()) end_leg(Leg::Ends::when_demands_are_met, no_spot);
    }
    const NodeMarks here = game.marks().at(spot);
    const bool is_last = step + 1 == std::ssize(walk.path);
    if (!here.doors.empty() || !here.pickups.empty() || !arena.links(spot).empty() || (is_last && !is_at_a_block)) {
      add_demands_at(spot);
      end_leg(Leg::Ends::on_spot, spot);
      add_room(leg, room);
    }
    for (; flip != walk.flips.end() && flip->step == step; ++flip) {
      add_demands_at(spot);
      end_leg(Leg::Ends::by_flip, spot);
    }
  }
  return guide;
}

void add_last_leg(const Forecast& forecast, Guide& guide) {
  Leg last = guide.empty() ? Leg{.allows = Leg::Allows::anything} : guide.back();
  last.ends = Leg::Ends::never;
  for (const Demand& targets : forecast.targets()) add_demand(last, &targets);
  guide.push_back(std::move(last));
}

}  // namespace gridreach::detail
