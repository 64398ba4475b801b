// A view of some whole rows of bit planes: all that the kernels of labelling see of a map.
#pragma once

#include <array>

#include "base/bit_grid.hpp"
#include "map/classes.hpp"
#include "map/directions.hpp"

namespace gridreach::detail {

/// Returns word `w` of a row, shifted one cell to the right.
inline Word from_the_left(const Word* row, Index w) { return row[w] << 1 | (w > 0 ? row[w - 1] >> 63 : 0); }

/// Where there are no pipes, `side` and `full` are `open` itself, so one piece of code serves maps with and without
/// them.
struct Planes {
  Index rows = 0, cols = 0, words = 0;
  const Word* open = nullptr;
  std::array<const Word*, 4> side{};  ///< by Direction: open toward that side
  const Word* full = nullptr;         ///< open on all four sides
  const Word* not_wall = nullptr;     ///< open, void or a door
  const Word* allowed = nullptr;      ///< a mask of the walls that may be broken; null means all

  const ClassGrid* classes = nullptr;  ///< null if there are none
  Index first_row = 0;                 ///< the row of `classes` at which this view starts
  /// With classes and 8-connectivity: the Diagonals whose two cells have the same class.
  const Word *falling = nullptr, *rising = nullptr;

  /// The diagonal steps between a row and the row above it. Each step's bit is in its right-hand column. A falling
  /// diagonal goes from upper left to lower right, and a rising one from lower left to upper right.
  struct Diagonals {
    Word falling = 0, rising = 0;
  };

  static Planes plain(const BitGrid& open, const BitGrid& not_wall) {
    const Word* bits = open.row(0);
    return {open.rows(), open.cols(), open.words(), bits, {bits, bits, bits, bits}, bits, not_wall.row(0)};
  }
  [[nodiscard]] Planes strip(Index from_row, Index count) const {
    Planes part = *this;
    part.rows = count;
    part.first_row += from_row;
    for (const Word** plane : {&part.open, &part.full, &part.not_wall, &part.allowed, &part.falling, &part.rising}) {
      if (*plane != nullptr) *plane += from_row * words;
    }
    for (const Word*& plane : part.side) plane += from_row * words;
    return part;
  }

  [[nodiscard]] bool has_pipes() const { return full != open; }
  [[nodiscard]] ClassKey class_at(Pos at) const { return classes->key({first_row + at.row, at.col}); }
  /// The cells of word `w` that are joined to the cell on their left. `row_start` is the index of the row's first word.
  [[nodiscard]] Word joined_left(Index row_start, Index w) const {
    return side[kWest][row_start + w] & from_the_left(side[kEast] + row_start, w);
  }
  /// The open cells of word `w` that are not joined to the cell on their left.
  [[nodiscard]] Word stretch_starts(Index row_start, Index w) const {
    return open[row_start + w] & ~joined_left(row_start, w);
  }
  /// The cells of a word that are joined to the cell above. Do not call this or the next three functions for the first
  /// row.
  [[nodiscard]] Word joined_above(Index word) const { return side[kNorth][word] & side[kSouth][word - words]; }
  /// Does the word have the same open cells as the word above it, each joined to the cell above?
  [[nodiscard]] bool repeats_above(Index word) const { return joined_above(word) == (open[word] | open[word - words]); }
  [[nodiscard]] Diagonals between_full_cells(Index row_start, Index w) const {
    const Word* row = full + row_start;
    const Word* above = row - words;
    return {row[w] & from_the_left(above, w), above[w] & from_the_left(row, w)};
  }
  [[nodiscard]] Diagonals diagonals(Index row_start, Index w) const {
    if (classes == nullptr) return between_full_cells(row_start, w);
    return {falling[row_start + w], rising[row_start + w]};
  }
};

}  // namespace gridreach::detail
