// Compares coordinate systems, as far as that can be done without a database of them.
#pragma once

#include "map/georeference.hpp"

namespace gridreach::detail {

bool names_a_system(const Georeference& place);

/// True if they have one EPSG code, or the same definition, or if one is only a code and both have the same name.
/// False does not prove that they differ.
bool have_same_system(const Georeference& one, const Georeference& other);

}  // namespace gridreach::detail
