// The options that change a map once it has been read.
#pragma once

#include <span>
#include <utility>

#include "gridreach/files.hpp"
#include "map/georeference.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {

/// Makes the void cells open, or walls.
void replace_voids(Terrain& terrain, Cell with);

/// Throws UsageError unless it is a distance.
void require_radius(double radius);
/// Closes the open cells within `radius` of a wall.
void grow_walls(Terrain& terrain, double radius, const Georeference& georeference);

/// No wall grows by more rows and columns than these.
Pos reach_of(double radius, const Georeference& georeference);
/// For a part of a larger map. `around` has the other parts within reach, each with its corner as seen from this one.
Map with_walls_grown(Map part, std::span<const std::pair<Pos, Map>> around, double radius);

/// Applies `unknown`, and then `radius`.
void adjust(Map& map, const LoadOptions& options);

}  // namespace gridreach::detail
