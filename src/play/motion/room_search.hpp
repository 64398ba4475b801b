// Can the blocks of one room meet a demand, and in how few pushes? A* over pushes, in which a state is the room's
// blocks and the player's zone. If every block must end on a site of its own, as in Sokoban, a second search pulls the
// blocks back from the sites, and the two share one table of states.
//
// It is generous to the player, who here ignores doors, deadly cells, ice, one-way moves and the blocks of other rooms.
// Every real play is therefore one of its plays. If it finds no solution there is none, and its fewest pushes are a
// lower bound. Since rooms share no blocks, the bounds of several rooms add up.
#pragma once

#include <optional>
#include <vector>

#include "play/budget.hpp"
#include "play/motion/demands.hpp"
#include "play/motion/game.hpp"
#include "play/motion/room_floor.hpp"

namespace gridreach::detail {

/// A floor on which the player is free to go anywhere outside the room.
RoomFloor generous_floor(const Arena& arena, Index room);

enum class Pushes : std::uint8_t { any, fewest };

/// Returns the pushes, or nothing if the demand cannot be met. The demand must lie in the floor's room, whose blocks
/// must not reset. Throws OutOfBudget.
std::optional<std::vector<Move>> solve_room(RoomFloor& floor, const Demand& demand, const Situation& from,
                                            Pushes pushes, Budget& budget);

}  // namespace gridreach::detail
