// Writes a value for each region into the cells of a piece, a row at a time.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/piece.hpp"

namespace gridreach::detail {

class Painter {
 public:
  /// `value_of(region)` is asked for regions 1..count, and for 0 to get the value of closed cells.
  template <class ValueOf>
  Painter(const Piece& piece, const ValueOf& value_of)
      : piece_(piece),
        by_label_(make_buffer<std::int32_t>(piece.runs().provisional_count + piece.planes().cols + slack)),
        by_run_(by_label_.get() + piece.runs().provisional_count) {
    const Runs& runs = piece.runs();
    for (std::uint32_t label = 0; label < runs.provisional_count; ++label) {
      by_label_[label] = static_cast<std::int32_t>(value_of(runs.region[label]));
    }
  }

  /// Writes the row's cells, each once, and nothing past them. `above` is the painted row above, or null.
  void paint(Index row, const std::int32_t* above, std::int32_t* cells);

 private:
  static constexpr Index slack = 16;  // a vector may be loaded from the last run on
  const Piece& piece_;
  Buffer<std::int32_t> by_label_;
  std::int32_t* by_run_;  // scratch for one row
};

/// Paints `value_of(region)` over a whole piece, whose first cell is at `cells`, in 32 or 64 bits.
template <class T, class ValueOf>
void paint_piece(const Piece& piece, const ValueOf& value_of, T* cells) {
  const Index cols = piece.planes().cols;
  if constexpr (sizeof(T) == 4) {
    Painter painter(piece, value_of);
    for (Index r = 0; r < piece.planes().rows; ++r)
      painter.paint(r, r > 0 ? cells + (r - 1) * cols : nullptr, cells + r * cols);
  } else {
    Painter painter(piece, [](LocalId region) { return region; });
    std::vector<std::int32_t> regions(cols);
    for (Index r = 0; r < piece.planes().rows; ++r) {
      painter.paint(r, nullptr, regions.data());
      for (Index c = 0; c < cols; ++c) cells[r * cols + c] = value_of(static_cast<LocalId>(regions[c]));
    }
  }
}

}  // namespace gridreach::detail
