// Validates a legend against all the maps of a world.
#pragma once

#include "formats/legend/faults.hpp"
#include "formats/world/world.hpp"

namespace gridreach::detail {

/// Adds what must be refused to `faults`. Notes in the origin of `whole` what was left out, and which names are known.
void review_world(const Atlas& atlas, const World& world, Map& whole, Faults& faults);

/// Of marks on closed cells, and of doors that no key opens. The answer takes both as they are.
void warn_of_idle_marks(const Input& input, const World& world, const Map& whole);

}  // namespace gridreach::detail
