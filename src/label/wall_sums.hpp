// The SIMD kernels of breach, for maps without pipes. They read three rows of regions and produce one row of results.
#pragma once

#include <array>
#include <cstdint>

#include "base/bit_grid.hpp"
#include "map/moves.hpp"

namespace gridreach::detail {

/// The rows above, at and below a row. Each can be read from column -1 to the end of its last word, and one more.
/// Closed cells have region 0 and size 0.
struct RowsAround {
  std::array<const std::int32_t*, 3> region;
  std::array<const std::int32_t*, 3> size;
};

/// Writes `cols` cells: at each wall, 1 + the sizes of the distinct regions around it; 0 elsewhere.
void sum_around_walls(const RowsAround& rows, const Word* walls, Index cols, Neighbourhood neighbourhood,
                      std::int32_t* joined);

/// Clears the bits of the walls that touch `region` and no other, and returns how many those were.
Index take_walls_of(std::int32_t region, const RowsAround& rows, Index words, Neighbourhood neighbourhood, Word* walls);

/// The thresholds that a wall must reach. A wall whose joined size is above `trusted` always passes.
struct Bar {
  std::int32_t joined;
  float gain;
  std::int32_t trusted;
};

/// Clears the bits of walls whose joined size or gain is certainly below the threshold.
void drop_weak_walls(const RowsAround& rows, Index words, Neighbourhood neighbourhood, Bar bar, Word* walls);

}  // namespace gridreach::detail
