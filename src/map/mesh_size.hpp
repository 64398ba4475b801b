// The effective mesh size (Jaeger 2000): the expected area of the region that contains a randomly chosen cell.
#pragma once

#include "base/pack.hpp"
#include "base/words.hpp"
#include "gridreach/answer.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

/// Counts the cells that are not void. O(cells / 64).
inline Index count_data_cells(const Map& map) {
  const BitGrid& voids = terrain_of(map).voids;
  return map.rows() * map.cols() - (voids ? count_bits(voids.row(0), std::ssize(voids.all())) : 0);
}

/// In the map's units, or in cells if it has none.
inline double area_of(double cells, const Origin& origin) {
  return rounded(cells * (origin.georeference ? origin.georeference->cell_area() : 1));
}

inline double mesh_size(UInt128 sum_squares, Index data_cells, const Origin& origin) {
  return data_cells == 0 ? 0 : area_of(static_cast<double>(sum_squares) / static_cast<double>(data_cells), origin);
}

inline double mesh_size(UInt128 sum_squares, const Map& map) {
  return mesh_size(sum_squares, count_data_cells(map), origin_of(map));
}

}  // namespace gridreach::detail
