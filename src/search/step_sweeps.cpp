// Sweeps for a tile of steps, which is small enough to stay in registers.
// A closed or done cell is negative. As a signed number it is less than any new value, so it is never lowered. As an
// unsigned number it is greater than `unreached`, so it never lowers a neighbour. So no mask is needed.
#include "base/dispatch.hpp"
#include "search/sweeps.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/step_sweeps.cpp"
#include <hwy/foreach_target.h>

#include "search/tile_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridreach::detail::HWY_NAMESPACE {

template <bool kDiagonals>
class StepSweeps : TileLanes<Steps> {
  using Rows = std::array<Row, side>;

 public:
  static void settle(TileVisit<Steps>& visit) {
    // With diagonals, any pass may be the last one that sweeps up and down, so no pass is skipped.
    const bool needs_first_sweep =
        kDiagonals || (visit.offered[kNorth] | visit.offered[kSouth] | visit.lowered_count) != 0;
    visit.unlist_lowered();
    const Corners corners = visit.graph.moves().neighbourhood().corners();
    Rows rows;
#pragma GCC unroll 16
    for (int row = 0; row < side; ++row) rows[row] = load_row(visit.cells + row * side);

    // `rows` holds the tile's rows in even passes, and its columns in odd passes.
    std::array<Row, 2> left_and_right;
    for (int turn = 0;; ++turn) {
      const Rows before = rows;
      if (turn < 2) {
        lower_row(rows.front(), load_row(visit.edges[turn == 0 ? kNorth : kWest]->data()));
        lower_row(rows.back(), load_row(visit.edges[turn == 0 ? kSouth : kEast]->data()));
      }
      if (turn > 0 || needs_first_sweep) sweep_both_ways(rows, corners);
      if (turn % 2 == 0) {
#pragma GCC unroll 16
        for (int row = 0; row < side; ++row) store_row(rows[row], visit.cells + row * side);
      } else {
        left_and_right = {rows.front(), rows.back()};
      }
      if (turn > 0 && are_equal(rows, before)) break;
      transpose(rows);
    }
    lower_edge(visit, kNorth, load_row(visit.cells));
    lower_edge(visit, kSouth, load_row(visit.cells + stride * side));
    lower_edge(visit, kWest, left_and_right[0]);
    lower_edge(visit, kEast, left_and_right[1]);
  }

 private:
  static HWY_INLINE void transpose(Rows& rows) {
    const Rows before = rows;
#pragma GCC unroll 2
    for (int down = 0; down < vectors; ++down) {
#pragma GCC unroll 2
      for (int across = 0; across < vectors; ++across) {
        Block block;
        for (int i = 0; i < lanes; ++i) block[i] = before[down * lanes + i][across];
        block = transposed(block);
        for (int i = 0; i < lanes; ++i) rows[across * lanes + i][down] = block[i];
      }
    }
  }

  static HWY_INLINE bool are_equal(const Rows& rows, const Rows& others) {
    Vector differences = hn::Zero(d);
#pragma GCC unroll 16
    for (int row = 0; row < side; ++row) {
      for (int i = 0; i < vectors; ++i) differences = hn::Or(differences, hn::Xor(rows[row][i], others[row][i]));
    }
    return hn::AllTrue(d, hn::Eq(differences, hn::Zero(d)));
  }

  static HWY_INLINE void lower_row(Row& row, const Row& offers) {
    for (int i = 0; i < vectors; ++i) row[i] = hn::Min(row[i], offers[i]);
  }

  template <int kAcross>
  static HWY_INLINE Vector from_aside(const Row& from, const Row& to, int vector, Corners corners) {
    const Vector value = aside<kAcross>(from, vector);
    if (HWY_LIKELY(corners == Corners::any)) return value;
    const Vector wall = hn::Set(d, closed);
    const Mask one = hn::Eq(from[vector], wall), other = hn::Eq(aside<kAcross>(to, vector), wall);
    return hn::IfThenElse(corners == Corners::none ? hn::Or(one, other) : hn::And(one, other), wall, value);
  }

  static HWY_INLINE void step(const Row& from, Row& to, Corners corners) {
    Row offers;
    for (int i = 0; i < vectors; ++i) {
      Vector least = least_open(from[i], hn::Set(d, unreached - 1));
      if constexpr (kDiagonals)
        least =
            least_open(least, least_open(from_aside<-1>(from, to, i, corners), from_aside<1>(from, to, i, corners)));
      offers[i] = hn::Add(least, hn::Set(d, 1));
    }
    lower_row(to, offers);
  }

  // Each row depends on the previous one, so the two sweeps are interleaved to hide the latency.
  static HWY_INLINE void sweep_both_ways(Rows& rows, Corners corners) {
#pragma GCC unroll 15
    for (int i = 1; i < side; ++i) {
      step(rows[i - 1], rows[i], corners);
      step(rows[side - i], rows[side - i - 1], corners);
    }
  }
};

}  // namespace gridreach::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridreach::detail {

template <>
Settle<Steps> choose_sweeps<Steps>(Neighbourhood neighbourhood) {
  return neighbourhood.has_diagonals() ? GRIDREACH_DISPATCH(StepSweeps<true>::settle)
                                       : GRIDREACH_DISPATCH(StepSweeps<false>::settle);
}

}  // namespace gridreach::detail
#endif
