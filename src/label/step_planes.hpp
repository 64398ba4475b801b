// Which steps lead from each cell of a Ground to another, as bits. Link moves are not steps.
#pragma once

#include <array>

#include "label/ground.hpp"

namespace gridreach::detail {

/// For each cell of word `w` in a row, the plane's bit for the cell `offset` away, which is 0 off the map. The offset
/// is at most one column.
inline Word bits_beside(const BitGrid& plane, Index row, Index w, Pos offset) {
  if (row + offset.row < 0 || row + offset.row >= plane.rows()) return 0;
  const Word* words = plane.row(row + offset.row);
  if (offset.col < 0) return from_the_left(words, w);
  if (offset.col > 0) return words[w] >> 1 | (w + 1 < plane.words() ? words[w + 1] << 63 : 0);
  return words[w];
}

class StepPlanes {
 public:
  /// By Direction: the cells of one word from which a step leads that way.
  using Ways = std::array<Word, 8>;

  /// O(cells / 64).
  explicit StepPlanes(const Ground& ground);

  [[nodiscard]] int directions() const { return falling_ ? 8 : 4; }
  [[nodiscard]] Ways from(Index row, Index w) const {
    Ways ways{north_.row(row)[w], bits_beside(west_, row, w, {0, 1}), bits_beside(north_, row, w, {1, 0}),
              west_.row(row)[w]};
    if (!falling_) return ways;
    ways[kNorthEast] = bits_beside(rising_, row, w, {0, 1});
    ways[kSouthEast] = bits_beside(falling_, row, w, {1, 1});
    ways[kSouthWest] = bits_beside(rising_, row, w, {1, 0});
    ways[kNorthWest] = falling_.row(row)[w];
    return ways;
  }
  /// The lower right cells of the squares of four that have a step along each side.
  [[nodiscard]] BitGrid squares() const;

 private:
  BitGrid west_, north_;
  BitGrid falling_, rising_;  // as Planes::Diagonals; absent at connectivity 4
};

}  // namespace gridreach::detail
