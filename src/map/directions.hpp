// The eight directions from a cell.
#pragma once

#include <array>

#include "gridreach/map.hpp"

namespace gridreach::detail {

/// Directions 0 to 3 match the bits of Sides; 4 to 7 are the diagonals.
enum Direction : std::uint8_t { kNorth, kEast, kSouth, kWest, kNorthEast, kSouthEast, kSouthWest, kNorthWest };
inline constexpr std::array<Pos, 8> offsets{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};

constexpr bool is_diagonal(int direction) { return direction >= 4; }
constexpr int opposite(int direction) { return direction ^ 2; }
/// The directions of the two cells that a diagonal passes between.
constexpr std::array<int, 2> sides_passed_by(int diagonal) { return {diagonal - 4, (diagonal - 3) % 4}; }
constexpr Pos beside(Pos at, int direction) {
  return {at.row + offsets[direction].row, at.col + offsets[direction].col};
}

}  // namespace gridreach::detail
