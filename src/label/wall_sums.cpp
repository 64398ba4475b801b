#include "label/wall_sums.hpp"

#include <algorithm>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "label/wall_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridreach::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Ints = hn::CappedTag<std::int32_t, 16>;
using Vector = hn::Vec<Ints>;
using Rows = std::array<const std::int32_t*, 3>;

// Loads the neighbours on one side. With 8-connectivity, a closed side neighbour is replaced by the corner neighbour
// clockwise from it. If the side neighbour is open, that corner is either in the same region or closed. So four values
// always cover all eight neighbours.
template <int kConnectivity, int kSide>
HWY_INLINE Vector neighbour(const Rows& rows, Index x) {
  constexpr std::array<int, 4> side_row{0, 1, 2, 1}, side_col{0, 1, 0, -1};
  constexpr std::array<int, 4> corner_row{0, 2, 2, 0}, corner_col{1, 1, -1, -1};
  const Vector side = hn::LoadU(Ints(), rows[side_row[kSide]] + x + side_col[kSide]);
  if (kConnectivity == 4) return side;
  return hn::Max(side, hn::LoadU(Ints(), rows[corner_row[kSide]] + x + corner_col[kSide]));
}

// Computes the region sizes of the four neighbours, with 0 for a neighbour whose region was already counted.
template <int kConnectivity>
HWY_INLINE void distinct_sizes(const RowsAround& rows, Index x, Vector& n, Vector& e, Vector& s, Vector& w) {
  const Vector north = neighbour<kConnectivity, 0>(rows.region, x);
  const Vector east = neighbour<kConnectivity, 1>(rows.region, x);
  const Vector south = neighbour<kConnectivity, 2>(rows.region, x);
  const Vector west = neighbour<kConnectivity, 3>(rows.region, x);
  n = neighbour<kConnectivity, 0>(rows.size, x);
  e = hn::IfThenZeroElse(hn::Eq(east, north), neighbour<kConnectivity, 1>(rows.size, x));
  s = hn::IfThenZeroElse(hn::Or(hn::Eq(south, north), hn::Eq(south, east)), neighbour<kConnectivity, 2>(rows.size, x));
  w = hn::IfThenZeroElse(hn::Or(hn::Or(hn::Eq(west, north), hn::Eq(west, east)), hn::Eq(west, south)),
                         neighbour<kConnectivity, 3>(rows.size, x));
}

HWY_INLINE Vector joined_size(Vector n, Vector e, Vector s, Vector w) {
  return hn::Add(hn::Add(hn::Add(n, e), hn::Add(s, w)), hn::Set(Ints(), 1));
}

template <class Mask>
HWY_INLINE Word to_bits(Mask mask) {
  Word bits = 0;
  hn::StoreMaskBits(Ints(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

template <int kConnectivity>
HWY_INLINE void sum_word(const RowsAround& rows, Index first, Word walls, std::size_t count,
                         std::int32_t* HWY_RESTRICT joined) {
  const Ints d;
  for (std::size_t x = 0; x < count; x += hn::Lanes(d)) {
    Vector n, e, s, w;
    distinct_sizes<kConnectivity>(rows, first + static_cast<Index>(x), n, e, s, w);
    const Word bits = walls >> x;
    const auto is_wall = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&bits));
    hn::StoreU(hn::IfThenElseZero(is_wall, joined_size(n, e, s, w)), d, joined + x);
  }
}

template <int kConnectivity>
void sum_row(const RowsAround rows, const Word* walls, Index cols, std::int32_t* joined) {
  const Index whole = cols / 64;
  for (Index w = 0; w < whole; ++w) sum_word<kConnectivity>(rows, w * 64, walls[w], 64, joined + w * 64);
  if (cols % 64 == 0) return;
  std::array<std::int32_t, 64> last;
  sum_word<kConnectivity>(rows, whole * 64, walls[whole], cols % 64, last.data());
  for (Index col = whole * 64; col < cols; ++col) joined[col] = last[col % 64];
}

template <int kConnectivity>
Index take_row(std::int32_t region, const RowsAround rows, Index words, Word* walls) {
  const Ints d;
  const Vector wanted = hn::Set(d, region);
  Index taken = 0;
  for (Index w = 0; w < words; ++w) {
    Word lone = 0;
    for (std::size_t x = 0; walls[w] != 0 && x < 64; x += hn::Lanes(d)) {
      const Index col = w * 64 + static_cast<Index>(x);
      const Vector north = neighbour<kConnectivity, 0>(rows.region, col);
      const Vector east = neighbour<kConnectivity, 1>(rows.region, col);
      const Vector south = neighbour<kConnectivity, 2>(rows.region, col);
      const Vector west = neighbour<kConnectivity, 3>(rows.region, col);
      const Vector most = hn::Max(hn::Max(north, east), hn::Max(south, west));
      const Vector least = hn::Min(hn::Min(hn::IfThenElse(hn::Eq(north, hn::Zero(d)), most, north),
                                           hn::IfThenElse(hn::Eq(east, hn::Zero(d)), most, east)),
                                   hn::Min(hn::IfThenElse(hn::Eq(south, hn::Zero(d)), most, south),
                                           hn::IfThenElse(hn::Eq(west, hn::Zero(d)), most, west)));
      lone |= to_bits(hn::And(hn::Eq(most, wanted), hn::Eq(least, wanted))) << x;
    }
    taken += static_cast<Index>(hwy::PopCount(walls[w] & lone));
    walls[w] &= ~lone;
  }
  return taken;
}

template <int kConnectivity>
void drop_row(const RowsAround rows, Index words, Bar bar, Word* walls) {
  const Ints d;
  const hn::RebindToFloat<Ints> floats;
  const auto least_half_gain = hn::Set(floats, bar.gain * 0.499F);  // with room for rounding
  for (Index word = 0; word < words; ++word) {
    Word weak = 0;
    for (std::size_t x = 0; walls[word] != 0 && x < 64; x += hn::Lanes(d)) {
      Vector n, e, s, w;
      distinct_sizes<kConnectivity>(rows, word * 64 + static_cast<Index>(x), n, e, s, w);
      const Vector joined = joined_size(n, e, s, w);
      // gain <= joined^2 - largest^2 <= 2 joined (joined - largest)
      const Vector rest = hn::Sub(joined, hn::Max(hn::Max(n, e), hn::Max(s, w)));
      const auto half_gain = hn::Mul(hn::ConvertTo(floats, joined), hn::ConvertTo(floats, rest));
      const auto under =
          hn::Or(hn::Lt(joined, hn::Set(d, bar.joined)), hn::RebindMask(d, hn::Lt(half_gain, least_half_gain)));
      weak |= to_bits(hn::AndNot(hn::Gt(joined, hn::Set(d, bar.trusted)), under)) << x;
    }
    walls[word] &= ~weak;
  }
}

void sum(const RowsAround& rows, const Word* walls, Index cols, Neighbourhood neighbourhood, std::int32_t* joined) {
  (neighbourhood.has_diagonals() ? sum_row<8> : sum_row<4>)(rows, walls, cols, joined);
}

Index take(std::int32_t region, const RowsAround& rows, Index words, Neighbourhood neighbourhood, Word* walls) {
  return (neighbourhood.has_diagonals() ? take_row<8> : take_row<4>)(region, rows, words, walls);
}

void drop(const RowsAround& rows, Index words, Neighbourhood neighbourhood, Bar bar, Word* walls) {
  (neighbourhood.has_diagonals() ? drop_row<8> : drop_row<4>)(rows, words, bar, walls);
}

}  // namespace gridreach::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridreach::detail {

void sum_around_walls(const RowsAround& rows, const Word* walls, Index cols, Neighbourhood neighbourhood,
                      std::int32_t* joined) {
  GRIDREACH_DISPATCH(sum)(rows, walls, cols, neighbourhood, joined);
}

Index take_walls_of(std::int32_t region, const RowsAround& rows, Index words, Neighbourhood neighbourhood,
                    Word* walls) {
  return GRIDREACH_DISPATCH(take)(region, rows, words, neighbourhood, walls);
}

void drop_weak_walls(const RowsAround& rows, Index words, Neighbourhood neighbourhood, Bar bar, Word* walls) {
  GRIDREACH_DISPATCH(drop)(rows, words, neighbourhood, bar, walls);
}

}  // namespace gridreach::detail
#endif
