// The options that change a map once it has been read.
#pragma once

#include <span>
#include <utility>

#include "gridreach/files.hpp"
#include "map/ground_length.hpp"
#include "map/origin.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {

/// Turns the void cells into open cells or walls.
void replace_voids(Terrain& terrain, Cell with);

/// Throws UsageError unless the radius is finite and not negative.
void require_radius(double radius);
/// The size of a cell, in the unit of the radius. Throws InputError if the cells of this map differ too much.
CellSize cell_size_for_radius(const Origin& origin, Pos shape);
/// Closes the open cells within `radius` of a wall.
void grow_walls(Terrain& terrain, double radius, CellSize cell);

/// An upper bound on the number of rows and columns by which a wall grows.
Pos reach_of(double radius, CellSize cell);
/// Grows the walls for one part of a larger map. `around` lists the other parts within reach, each with the position of
/// its top left corner relative to this part.
Map with_walls_grown(Map part, std::span<const std::pair<Pos, Map>> around, double radius, CellSize cell);

/// Applies `per`, `unknown`, and then `radius`.
void adjust(Map& map, const LoadOptions& options);

}  // namespace gridreach::detail
