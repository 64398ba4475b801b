// Proves a level safe room by room, so that the rooms' states add up and do not multiply.
//
// A room is *solved* while its blocks fill its targets, press as many plates as the relaxed level grants, and leave all
// its marks and ways out joined. It is *safe* if the player can solve it from every arrangement and from every way in,
// without passing a door, a deadly cell, a forced link or another room.
//
// Suppose that all rooms are safe, that there is no ice, and that in the relaxed level holding more never hurts, every
// step can be undone, and no door takes both kept and spent keys. Then a real player can always walk back the way that
// they came, and solve each room on passing through it. A door that a room opened on the way out is open on the way
// back: either the room has not changed, or the player has been in it since, and has just solved it. After that they
// hold all that the relaxed player holds, and can follow any relaxed play. So if the relaxed level cannot be lost,
// neither can the real one.
#pragma once

#include "play/budget.hpp"
#include "play/motion/forecast.hpp"
#include "play/motion/relaxed_level.hpp"

namespace gridreach::detail {

/// True if all of the above holds, apart from the last sentence. The relaxed level and the prospect must be those of
/// the start. Throws OutOfBudget.
bool are_rooms_safe(Forecast& forecast, const Prospect& prospect, const RelaxedLevel& relaxed, Budget& budget);

}  // namespace gridreach::detail
