// Explains why a door stayed shut or a link never worked.
#pragma once

#include <string>
#include <vector>

#include "play/key_flood.hpp"

namespace gridreach::detail {

/// The doors and links that the flood met and never opened, in scan order, each with the reason.
std::vector<LockedDoor> locked_doors(const KeyFlood& flood);

/// "the door at 3,5", with its label if it has one.
std::string describe_door(const Map& map, Index door, Pos at);
/// "the door at 3,5 needs a, which is sealed off"
std::string why_locked(const Map& map, const LockedDoor& door);

}  // namespace gridreach::detail
