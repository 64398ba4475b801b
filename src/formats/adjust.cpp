#include "formats/adjust.hpp"

#include <cmath>

#include "kernels/dilate.hpp"
#include "map/origin.hpp"
#include "map/words.hpp"

namespace gridreach::detail {
namespace {

template <class Change>
void for_each_open_plane(Terrain& terrain, const Change& change) {
  change(terrain.open);
  for (int side = 0; terrain.has_sides() && side < 4; ++side) {
    change(terrain.enter[side]);
    change(terrain.exit[side]);
  }
}

}  // namespace

void replace_voids(Terrain& terrain, Cell with) {
  if (!terrain.voids || with == Cell::void_) return;
  if (with == Cell::open) for_each_open_plane(terrain, [&](BitGrid& plane) { plane.add(terrain.voids); });
  terrain.voids = {};
}

void adjust(Map& map, const LoadOptions& options) {
  if (options.unknown != Cell::void_) replace_voids(MapAccess::edit_terrain(map), options.unknown);
  if (!options.radius) return;
  const double radius = *options.radius;
  if (!std::isfinite(radius) || radius < 0) throw UsageError(cat("a radius is a distance from 0 up, not ", radius));

  Terrain& terrain = MapAccess::edit_terrain(map);
  BitGrid walls(map.rows(), map.cols(), true);
  walls.remove(terrain.open);
  if (terrain.voids) walls.remove(terrain.voids);
  const World world = origin_of(map).world.value_or(World());
  const BitGrid too_near = dilate(walls, radius, world.cell_width(), world.cell_height());
  for_each_open_plane(terrain, [&](BitGrid& plane) { plane.remove(too_near); });
  MapAccess::edit_origin(map).radius = radius;
}

}  // namespace gridreach::detail
