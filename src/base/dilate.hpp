// Morphological dilation of a bit plane by a disc.
#pragma once

#include "base/bit_grid.hpp"

namespace gridreach::detail {

/// The cells whose centres are `radius` or less from a set cell's, where a cell measures `width` by `height`.
/// O(cells / 64) for each row that the radius spans.
BitGrid dilate(const BitGrid& cells, double radius, double width, double height);

}  // namespace gridreach::detail
