// Makes one Map of a world.
#pragma once

#include "formats/legend/faults.hpp"
#include "formats/world/world.hpp"

namespace gridreach::detail {

/// With its `maps`. Adds to `faults` each link that cannot be told where it leads.
Map join(const World& world, Faults& faults);

}  // namespace gridreach::detail
