// Makes one Map of a world.
#pragma once

#include "formats/legend/faults.hpp"
#include "formats/world/world.hpp"

namespace gridreach::detail {

/// Also fills in `maps` in the map's Origin. Adds to `faults` each link whose destination is ambiguous.
Map join(const World& world, Faults& faults);

}  // namespace gridreach::detail
