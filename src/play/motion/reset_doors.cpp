#include "play/motion/reset_doors.hpp"

#include <algorithm>
#include <utility>

#include "map/marks.hpp"

namespace gridreach::detail {
namespace {

// The room's blocks are at home while the player is not in this map. It is -1 if there is no such map.
Index home_map_of(const Arena& arena, const Room& room) {
  const Index own = room.groups[0].resets_with;
  const auto is_mixed = [&](const Room& other) {
    return other.groups.size() > 1 && std::ranges::count(other.groups, own, &Room::Group::resets_with) > 0;
  };
  const auto is_in_it = [&](Spot spot) { return arena.map_of(spot) == own; };
  return std::ranges::none_of(arena.rooms(), is_mixed) && std::ranges::all_of(room.spots, is_in_it) ? own : -1;
}

// Can this much be held while the player is on the spot?
bool may_hold_at(const Forecast& forecast, Amount amount, Spot player) {
  const Arena& arena = forecast.game().arena();
  const PlateSet* set = forecast.plates_of(amount.name);
  if (set == nullptr) return true;
  Index most = set->without_blocks();
  for (const Demand& all : set->by_room) {
    const Index own = home_map_of(arena, arena.rooms()[all.rooms()[0]]);
    const bool is_at_home = own >= 0 && own != arena.map_of(player);
    most += is_at_home ? all.covered(arena.blocks_at_start()) : all.count();
  }
  return most >= amount.count;
}

// A step into a room may push a block before the door is tested.
bool is_shut(const Forecast& forecast, Spot from, Spot to) {
  const Game& game = forecast.game();
  if (from == no_spot || to == no_spot || game.arena().room_of(to) >= 0) return false;
  return !game.may_pass_doors(from, to, [&](Amount amount) { return may_hold_at(forecast, amount, from); });
}

}  // namespace

// A link that is shut becomes one that goes nowhere, so that the others keep their numbers. Closing a side would close
// diagonal steps too, so with those the sides stay open.
void close_doors_behind_the_player(const Forecast& forecast, Map& map) {
  const Arena& arena = forecast.game().arena();
  if (std::ranges::none_of(arena.rooms(), &Room::has_resets)) return;
  for (std::size_t number = 0; Link & link : MapAccess::edit_marks(map).links) {
    const Spot from = arena.spot_at(link.from), to = arena.spot_at(link.to);
    const bool leads_there = !is_shut(forecast, from, to), leads_back = !link.one_way && !is_shut(forecast, to, from);
    if (dead_end_of(map, number++) != nullptr || (leads_there && (leads_back || link.one_way))) continue;
    if (!leads_there) link.to = std::exchange(link.from, leads_back ? link.to : link.from);
    link.one_way = true;
    link.forced = false;
  }
  for (const Door& door : arena.directions() == 4 ? arena.map().doors() : std::span<const Door>()) {
    for (const Pos at : door.cells) {
      const Spot to = arena.spot_at(at);
      for (int side = 0; side < 4 && to != no_spot && map.cell(at) == Cell::open; ++side) {
        if (!is_shut(forecast, arena.behind(to, opposite(side)), to)) continue;
        map.set_sides(at, static_cast<Sides>(map.enter_sides(at) & ~(1U << side)), map.exit_sides(at));
      }
    }
  }
}

}  // namespace gridreach::detail
