// Validates a legend against all the maps of a world.
#pragma once

#include "formats/legend/faults.hpp"
#include "formats/world/world.hpp"

namespace gridreach::detail {

/// Adds all errors to `faults`. Records in the origin of `whole` what was left out, and which names are known.
void review_world(const Atlas& atlas, const World& world, Map& whole, Faults& faults);

/// Warns about marks on closed cells, and about doors that no key opens. Neither is changed in the map.
void warn_of_unusable_marks(const Input& input, const World& world, const Map& whole);

}  // namespace gridreach::detail
