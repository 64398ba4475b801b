#include "kernels/step_grid.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "kernels/dispatch.hpp"
#include "map/notify.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/step_grid.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridreach::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

Index count_arrived(const Arrival* arrivals, Index count) {
  Index cells = 0;
  for (Index i = 0; i < count; ++i) cells += static_cast<Index>(hwy::PopCount(arrivals[i].cells));
  return cells;
}

void write_tiles(const Arrival* arrivals, Index count, std::int32_t first_step, Index first_tile,
                 std::int32_t* HWY_RESTRICT steps, Word* HWY_RESTRICT reached) {
  for (Index i = 0; i < count; ++i) {
    const Index tile = arrivals[i].tile - first_tile;
    const std::int32_t step = first_step + static_cast<std::int32_t>(arrivals[i].step);
    Word cells = arrivals[i].cells;
    reached[tile] |= cells;
    do {
      steps[tile * 64 + static_cast<Index>(hwy::Num0BitsBelowLS1Bit_Nonzero64(cells))] = step;
      cells &= cells - 1;
    } while (cells != 0);
  }
}

// Writes one row of cells from a band of tiles. `tiles` and `reached` point at that row in the first tile.
void untile_row(const std::int32_t* HWY_RESTRICT tiles, const std::uint8_t* HWY_RESTRICT reached, Index cols,
                std::int32_t* HWY_RESTRICT row) {
  const hn::CappedTag<std::int32_t, 8> d;
  Index col = 0;
  for (; col + 8 <= cols; col += 8) {
    for (std::size_t x = 0; x < 8; x += hn::Lanes(d)) {
      const Word bits = reached[col] >> x;
      const auto arrived = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&bits));
      hn::StoreU(hn::IfThenElse(arrived, hn::LoadU(d, tiles + col * 8 + x), hn::Set(d, -1)), d, row + col + x);
    }
  }
  for (Index x = 0; col + x < cols; ++x) row[col + x] = ((reached[col] >> x) & 1) != 0 ? tiles[col * 8 + x] : -1;
}

}  // namespace gridreach::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridreach::detail {

namespace {

template <class T>
Buffer<T> unreached(Index cells) {
  Buffer<T> steps = make_buffer<T>(cells);
  std::memset(steps.get(), 0xFF, static_cast<std::size_t>(cells) * sizeof(T));
  return steps;
}

template <class T>
void write_in_place(const TileLayout& layout, std::span<const Arrival> arrivals, Index first_step, T* steps) {
  for (const Arrival& arrival : arrivals) {
    const Pos corner = layout.corner(arrival.tile);
    for_each_bit(&arrival.cells, 1, [&](Index bit) {
      steps[(corner.row + bit / 8) * layout.cols() + corner.col + bit % 8] = static_cast<T>(first_step + arrival.step);
    });
  }
}

}  // namespace

Index count_cells(std::span<const Arrival> arrivals) {
  return GRIDREACH_DISPATCH(count_arrived)(arrivals.data(), std::ssize(arrivals));
}

StepGrid::StepGrid(const TileLayout& layout, bool local) : layout_(layout) {
  const Index cells = layout.rows() * layout.cols();
  const Index tiles = layout.across() * layout.down();
  const bool too_thin = tiles * 64 > cells + cells / 8 + 4096;
  by_tile_ = !local && !too_thin && cells <= narrow_cells;
  if (by_tile_) {
    narrow_ = make_buffer<std::int32_t>(tiles * 64);
    reached_ = make_buffer<Word>(tiles);
    std::fill_n(reached_.get(), tiles, 0);
  } else if (cells <= narrow_cells) {
    narrow_ = unreached<std::int32_t>(cells);
  } else {
    wide_ = unreached<std::int64_t>(cells);
  }
}

void StepGrid::write(std::span<const Arrival> arrivals, Index first_step) {
  if (by_tile_) {
    GRIDREACH_DISPATCH(write_tiles)
    (arrivals.data(), std::ssize(arrivals), static_cast<std::int32_t>(first_step), layout_.first(), narrow_.get(),
     reached_.get());
  } else if (narrow_) {
    write_in_place(layout_, arrivals, first_step, narrow_.get());
  } else {
    write_in_place(layout_, arrivals, first_step, wide_.get());
  }
}

Grid StepGrid::finish() && {
  const Index rows = layout_.rows();
  const Index cols = layout_.cols();
  if (by_tile_) {
    // A band's rows never reach past its own tiles, so going down the map overwrites nothing that is still needed.
    const Index band_size = layout_.across() * 64;
    const Buffer<std::int32_t> copy = make_buffer<std::int32_t>(band_size);
    for (Index band = 0; band < layout_.down(); ++band) {
      if (band % 256 == 255) progress("ordering", static_cast<double>(band), static_cast<double>(layout_.down()));
      const std::int32_t* tiles = narrow_.get() + band * band_size;
      if (narrow_.get() + (band + 1) * 8 * cols > tiles) tiles = std::copy_n(tiles, band_size, copy.get()) - band_size;
      const auto* reached = reinterpret_cast<const std::uint8_t*>(reached_.get() + band * layout_.across());
      for (Index r = 0; r < std::min<Index>(8, rows - band * 8); ++r) {
        GRIDREACH_DISPATCH(untile_row)(tiles + r * 8, reached + r, cols, narrow_.get() + (band * 8 + r) * cols);
      }
    }
  }
  return narrow_ ? to_grid(std::move(narrow_), rows, cols) : to_grid(std::move(wide_), rows, cols);
}

}  // namespace gridreach::detail
#endif
