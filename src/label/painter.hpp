// Writes a value for each region into the cells of a piece.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "label/piece.hpp"

namespace gridreach::detail {

class Painter {
 public:
  /// `value_of(region)` is called for regions 1..count, and with 0 to get the value of closed cells.
  template <class ValueOf>
  Painter(const Piece& piece, const ValueOf& value_of)
      : piece_(piece), values_(make_buffer<std::int32_t>(piece.runs().provisional_count)), by_label_(values_.get()) {
    const Runs& runs = piece.runs();
    for (std::uint32_t label = 0; label < runs.provisional_count; ++label) {
      values_[label] = static_cast<std::int32_t>(value_of(runs.region[label]));
    }
  }

  Painter(const Piece& piece, std::identity /*value_of*/)
      : piece_(piece), by_label_(reinterpret_cast<const std::int32_t*>(piece.runs().region.get())) {}

  /// Writes the cells of some rows, each once, and nothing past them. `above` is the painted row above, or null.
  /// It is fastest on pairs of rows that begin at an even one.
  void paint(Index first_row, Index rows, const std::int32_t* above, std::int32_t* cells, Index stride) const;

 private:
  const Piece& piece_;
  Buffer<std::int32_t> values_;
  const std::int32_t* by_label_;
};

/// Calls `take(row, cells)` with `value_of(region)` in each cell of each row in turn, in 32 or 64 bits.
template <class T, class ValueOf, class Take>
void paint_by_rows(const Piece& piece, const ValueOf& value_of, const Take& take) {
  constexpr bool narrow = sizeof(T) == 4;  // for 64 bits, paint region ids and then look up their values
  const Painter painter(piece,
                        [&](LocalId region) { return narrow ? static_cast<Index>(value_of(region)) : Index{region}; });
  const Index cols = piece.planes().cols;
  const Index rows = piece.planes().rows;
  std::vector<std::int32_t> four_rows(std::min<Index>(rows, 4) * cols);
  const auto cells_of = [&](Index r) { return four_rows.data() + r % 4 * cols; };
  std::vector<T> wide(narrow ? 0 : cols);
  for (Index r = 0; r < rows; ++r) {
    if (r % 2 == 0)
      painter.paint(r, std::min<Index>(2, rows - r), r > 0 ? cells_of(r - 1) : nullptr, cells_of(r), cols);
    if constexpr (narrow) {
      take(r, cells_of(r));
    } else {
      std::transform(cells_of(r), cells_of(r) + cols, wide.begin(),
                     [&](std::int32_t region) { return value_of(static_cast<LocalId>(region)); });
      take(r, wide.data());
    }
  }
}

/// The same over a whole piece, whose first cell is at `cells`.
template <class T, class ValueOf>
void paint_piece(const Piece& piece, const ValueOf& value_of, T* cells) {
  const Index cols = piece.planes().cols;
  if constexpr (sizeof(T) == 4) {
    Painter(piece, value_of).paint(0, piece.planes().rows, nullptr, cells, cols);
  } else {
    paint_by_rows<T>(piece, value_of,
                     [&](Index row, const T* values) { std::copy_n(values, cols, cells + row * cols); });
  }
}

}  // namespace gridreach::detail
