// What the loss of some cells would cut off, as areas on a Globe.
#pragma once

#include <span>
#include <vector>
#include "label/ground.hpp"
#include "map/ground_area.hpp"

namespace gridreach::detail {

struct CutAreas {
  GroundArea::Sum cut_off = 0;
  double loss = 0;  ///< in the sum of squared areas
};

/// For each of these cells, which must be distinct and must each split a region. O(runs + cells).
std::vector<CutAreas> measure_cuts(const Ground& ground, const GroundArea& area, std::span<const Pos> cells);

}  // namespace gridreach::detail
