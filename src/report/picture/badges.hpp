// Positions the labels of pins when the cells are too small to hold them.
#pragma once

#include <optional>
#include <vector>

#include "gridreach/map.hpp"

namespace gridreach::detail {

/// For each spot in turn, finds the nearest position between the two corners where a badge of this width covers no spot
/// and no earlier badge. It is nullopt if there is no room nearby. viewer/3-pins.js has the same algorithm.
std::vector<std::optional<Point>> place_badges(const std::vector<Point>& spots, double width, Point top_left,
                                               Point bottom_right);

}  // namespace gridreach::detail
