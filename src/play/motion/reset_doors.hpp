// Doors that blocks hold open only for a player who is in the blocks' own map.
//
// Take a room that lies in one map, and whose blocks all reset with that map. If no other block can get in the way of
// that map's reset, they are at home whenever the player is elsewhere. So a door that needs more of their plates than
// they press at home cannot be entered from another map.
#pragma once

#include "play/motion/forecast.hpp"

namespace gridreach::detail {

/// Takes those ways in out of a copy of the arena's map. Only plates may give the plates' names.
void close_doors_behind_the_player(const Forecast& forecast, Map& map);

}  // namespace gridreach::detail
