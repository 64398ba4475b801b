// The A* heuristic: a lower bound on the steps to the bounding box of some targets. It is valid only on maps without
// links. One step changes it by at most 1.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "map/directions.hpp"

namespace gridreach::detail {

class DistanceHeuristic {
 public:
  DistanceHeuristic(std::span<const Pos> targets, bool diagonal) : diagonal_(diagonal) {
    if (!targets.empty()) low_ = high_ = targets[0];
    for (const Pos at : targets) {
      low_ = {std::min(low_.row, at.row), std::min(low_.col, at.col)};
      high_ = {std::max(high_.row, at.row), std::max(high_.col, at.col)};
    }
  }
  [[nodiscard]] Index from(Pos at) const {
    const auto [down, across] = gap(at);
    return diagonal_ ? std::max(down, across) : down + across;
  }
  // Returns a lower bound on the length, given the length of a step in each direction.
  template <class Length>
  [[nodiscard]] Length length_from(Pos at, const std::array<Length, 8>& lengths) const {
    const auto [down, across] = gap(at);
    const Index both = diagonal_ ? std::min(down, across) : 0;
    return both * lengths.back() + (down - both) * lengths[kSouth] + (across - both) * lengths[kEast];
  }
  // Returns 1 + the change in the bound after a step in this direction, which must not be diagonal.
  [[nodiscard]] int detour(Pos at, int direction) const {
    if (direction == kNorth) return int{at.row <= high_.row} + int{at.row <= low_.row};
    if (direction == kSouth) return int{at.row >= low_.row} + int{at.row >= high_.row};
    if (direction == kWest) return int{at.col <= high_.col} + int{at.col <= low_.col};
    return int{at.col >= low_.col} + int{at.col >= high_.col};
  }

 private:
  [[nodiscard]] Pos gap(Pos at) const {
    return {std::max<Index>({low_.row - at.row, at.row - high_.row, 0}),
            std::max<Index>({low_.col - at.col, at.col - high_.col, 0})};
  }

  bool diagonal_;
  Pos low_{-1, -1}, high_{INT32_MAX, INT32_MAX};
};

}  // namespace gridreach::detail
