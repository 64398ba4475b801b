// Paints eight cells at a time without a branch: load the values of the next eight runs, and permute them by a table
// that is indexed by where runs start among those cells. A word that repeats the one above it is copied from there.
#include "label/painter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "label/painter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridreach::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Indexed by the run-start bits of cells 1..7. Gives each cell's run, as an offset from the run of cell 0.
alignas(32) constexpr auto run_of_cell = []() constexpr {
  std::array<std::array<std::int32_t, 8>, 128> table{};
  for (int starts = 0; starts < 128; ++starts) {
    for (int cell = 1; cell < 8; ++cell) table[starts][cell] = table[starts][cell - 1] + ((starts >> (cell - 1)) & 1);
  }
  return table;
}();

// One word from each row of a band, and the output address for their cells.
template <int kRows>
struct Canvas {
  std::array<Word, kRows> open;
  std::int32_t* cells;
  Index stride;
};

// `values[0]` belongs to the last run that started before this word.
template <int kRows>
HWY_INLINE void paint_word(Word starts, const std::int32_t* values, std::int32_t closed, std::size_t count,
                           const Canvas<kRows> canvas) {
  const hn::CappedTag<std::int32_t, 8> d;
  const std::size_t lanes = hn::Lanes(d);
  HWY_UNROLL(8)
  for (std::size_t x = 0; x < count; x += lanes) {
    const auto some = hn::LoadU(d, values + hwy::PopCount(starts << (63 - x)));
    const auto order = hn::SetTableIndices(d, run_of_cell[(starts >> x >> 1) & ((1U << (lanes - 1)) - 1)].data());
    const auto painted = hn::TableLookupLanes(some, order);
    for (int row = 0; row < kRows; ++row) {
      const Word bits = canvas.open[row] >> x;
      const auto is_open = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&bits));
      hn::StoreU(hn::IfThenElse(is_open, painted, hn::Set(d, closed)), d, canvas.cells + row * canvas.stride + x);
    }
  }
}

template <int kRows>
HWY_INLINE void paint_cell(Word starts, const std::int32_t* values, std::int32_t closed, std::size_t x,
                           const Canvas<kRows> canvas) {
  const std::array choices{closed, values[hwy::PopCount(starts << (63 - x))]};
  for (int row = 0; row < kRows; ++row) canvas.cells[row * canvas.stride + x] = choices[canvas.open[row] >> x & 1];
}

template <int kRows>
HWY_INLINE void copy_word(const std::int32_t* from, const Canvas<kRows> canvas) {
  const hn::CappedTag<std::int32_t, 64> d;
  for (std::size_t x = 0; x < 64; x += hn::Lanes(d)) {
    const auto some = hn::LoadU(d, from + x);
    for (int row = 0; row < kRows; ++row) hn::StoreU(some, d, canvas.cells + row * canvas.stride + x);
  }
}

// Paints rows of one band.
template <int kRows>
HWY_INLINE void paint_band(const Piece& piece, Index row, const std::int32_t* HWY_RESTRICT by_label,
                           const std::int32_t* above, std::int32_t* cells, Index stride) {
  const Planes& planes = piece.planes();
  const Index first = row * planes.words, first_of_band = (row >> piece.runs().band_shift) * planes.words;
  const Word* starts = piece.runs().starts.get() + first_of_band;
  const std::uint32_t* before = piece.runs().before_word.get() + first_of_band;
  const std::uint32_t* labels = piece.runs().provisional.get();
  const auto rest = static_cast<std::size_t>(planes.cols % 64);
  // The values of the runs from `window` on, looked up well ahead of the words that use them.
  constexpr Index window_size = 256;
  std::array<std::int32_t, window_size + 8> by_run;
  Index window = -window_size;

  for (Index w = 0; w < planes.words; ++w) {
    Canvas<kRows> canvas{{}, cells + w * 64, stride};
    for (int r = 0; r < kRows; ++r) canvas.open[r] = planes.open[first + r * planes.words + w];
    const bool whole = w < planes.cols / 64;
    if (whole && above != nullptr && canvas.open[0] == canvas.open[kRows - 1] && planes.repeats_above(first + w)) {
      copy_word(above + w * 64, canvas);
      continue;
    }
    if (before[w + 1] >= window + window_size) {
      window = before[w];
      const Index runs = std::min(window_size, before[planes.words] + 1 - window);
      HWY_UNROLL(4)
      for (Index run = 0; run < runs; ++run) by_run[run] = by_label[labels[window + run]];
    }
    const std::int32_t* values = by_run.data() + (before[w] - window);
    if (whole) {
      paint_word(starts[w], values, by_label[0], 64, canvas);
    } else {
      paint_word(starts[w], values, by_label[0], rest / 8 * 8, canvas);
      for (std::size_t x = rest / 8 * 8; x < rest; ++x) paint_cell(starts[w], values, by_label[0], x, canvas);
    }
  }
}

void paint_rows(const Piece& piece, Index first_row, Index rows, const std::int32_t* by_label,
                const std::int32_t* above, std::int32_t* cells, Index stride) {
  for (Index done = 0; done < rows; above = cells + (done - 1) * stride) {
    const Index row = first_row + done;
    if (piece.runs().band_shift == 1 && row % 2 == 0 && done + 1 < rows) {
      paint_band<2>(piece, row, by_label, above, cells + done * stride, stride);
      done += 2;
    } else {
      paint_band<1>(piece, row, by_label, above, cells + done * stride, stride);
      done += 1;
    }
  }
}

}  // namespace gridreach::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridreach::detail {

void Painter::paint(Index first_row, Index rows, const std::int32_t* above, std::int32_t* cells, Index stride) const {
  GRIDREACH_DISPATCH(paint_rows)(piece_, first_row, rows, by_label_, above, cells, stride);
}

}  // namespace gridreach::detail
#endif
