// Stores all tiles of a search in the buffer of its output grid. In row-major order the rows of a tile are far apart,
// which makes a visit slow. So each tile is stored contiguously, and the tiles start at an offset in the buffer. At the
// end, each band (row of tiles) is rewritten in row-major order. The offset ensures that this overwrites only earlier
// bands.
#pragma once

#include "search/tile_table.hpp"

namespace gridreach::detail {

template <class Value, class Number>
class TilesInOutput {
 public:
  /// At least `bands_at_once` bands can always be rewritten in parallel.
  TilesInOutput(const MoveGraph& graph, int bands_at_once)
      : layout_(graph),
        answer_(graph.cells()),
        band_of_answer_(TileOf<Value>::stride * graph.cols()),
        band_of_tiles_(layout_.across * tile_),
        lead_(std::max(bands_at_once * band_of_answer_,
                       layout_.down * band_of_answer_ - (layout_.down - 1) * band_of_tiles_)) {}

  /// True if the tiles need little more memory than the grid. They extend past the map's edges, which wastes too much
  /// memory on a thin map.
  [[nodiscard]] bool has_low_overhead() const { return answer_ > 0 && size() <= answer_ + answer_ / 7 + (1 << 17); }

  Buffer<Number> make_answer() {
    Buffer<Number> answer = make_buffer<Number>(size());
    void* first = answer.get() + lead_;
    std::size_t spare = tile_;
    first_tile_ = static_cast<Value*>(std::align(64, 1, first, spare));
    return answer;
  }

  /// The tiles of a band are contiguous.
  [[nodiscard]] Value* cells_of(TileId tile) const {
    return first_tile_ + (tile - layout_.place(tile).row) * TileOf<Value>::cells;
  }

  /// Once the bands before `first` are rewritten, the bands in [first, result) can be rewritten without overwriting a
  /// tile that is still needed.
  [[nodiscard]] Index end_of_safe_bands(Index first) const {
    return std::min(layout_.down, (lead_ + first * band_of_tiles_) / band_of_answer_);
  }

 private:
  [[nodiscard]] Index size() const { return lead_ + layout_.down * band_of_tiles_ + tile_; }

  // Sizes are counted in elements of the output grid.
  static constexpr Index tile_ = TileOf<Value>::cells * sizeof(Value) / sizeof(Number);
  TileLayout<Value> layout_;
  Index answer_, band_of_answer_, band_of_tiles_, lead_;
  Value* first_tile_ = nullptr;
};

}  // namespace gridreach::detail
