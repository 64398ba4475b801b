// The options that change a map once it has been read.
#pragma once

#include "gridreach/files.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {

/// Makes the void cells open, or walls.
void replace_voids(Terrain& terrain, Cell with);

/// Applies `unknown`, and then `radius`.
void adjust(Map& map, const LoadOptions& options);

}  // namespace gridreach::detail
