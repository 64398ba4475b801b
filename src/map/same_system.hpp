// Compares coordinate systems, as far as that can be done without a database of them.
#pragma once

#include "map/georeference.hpp"

namespace gridreach::detail {

bool has_crs(const Georeference& georeference);

/// True if they have the same EPSG code or the same definition, or if only one has a code and their names match.
/// False does not prove that they differ.
bool have_same_crs(const Georeference& one, const Georeference& other);

}  // namespace gridreach::detail
