// Explains why a door stayed shut or a link never worked.
#pragma once

#include <string>
#include <vector>

#include "play/key_flood.hpp"

namespace gridreach::detail {

/// Whether the doors that stand for deadly cells count.
enum class Deadliness : std::uint8_t { listed, left_out };

/// The doors and links that the flood met and never opened, in scan order, each with the reason.
std::vector<LockedDoor> locked_doors(const KeyFlood& flood, Deadliness deadliness = Deadliness::listed);

/// "the door at 3,5", with its label if it has one.
std::string describe_door(const Map& map, Index door, Pos at);
/// "the door at 3,5 needs a, which is sealed off"
std::string why_locked(const Map& map, const LockedDoor& door);

}  // namespace gridreach::detail
