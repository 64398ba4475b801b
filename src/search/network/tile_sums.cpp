#include "search/network/tile_sums.hpp"

#include <algorithm>
#include <cmath>

#include "base/dispatch.hpp"
#include "search/tile.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/network/tile_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridreach::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

std::pair<int, double> find_least_sum(const double* one, double most_of_one, const double* other) {
  const hn::CappedTag<double, 8> d;
  constexpr int lanes = static_cast<int>(hn::MaxLanes(d));
  const auto none = hn::Set(d, HUGE_VAL), most = hn::Set(d, most_of_one);
  auto least = none;
  std::array<double, CostTile::cells> sums;
  for (int i = 0; i < CostTile::cells; i += lanes) {
    const auto first = hn::Load(d, one + i);
    const auto sum = hn::IfThenElse(hn::Gt(first, most), none, hn::Add(first, hn::Load(d, other + i)));
    hn::StoreU(sum, d, sums.data() + i);
    least = hn::Min(least, sum);
  }
  least = hn::MinOfLanes(d, least);
  int cell = 0;
  while (hn::AllFalse(d, hn::Eq(hn::LoadU(d, sums.data() + cell), least))) cell += lanes;
  while (sums[cell] != hn::GetLane(least)) ++cell;
  return {cell, sums[cell]};
}

double find_least(const double* cells) {
  const hn::CappedTag<double, 8> d;
  auto least = hn::Set(d, HUGE_VAL);
  for (std::size_t i = 0; i < CostTile::cells; i += hn::MaxLanes(d)) least = hn::Min(least, hn::Load(d, cells + i));
  return hn::GetLane(hn::MinOfLanes(d, least));
}

// The two halves of a route were summed in another order than its cost, so a tiny extra cost is taken as 0.
void lower_extra_costs(const double* one, const double* other, Index count, double cost, double most,
                       double* HWY_RESTRICT extra) {
  const double rounding = 1e-13 * cost;
  for (Index i = 0; i < count; ++i) {
    const double more = one[i] + other[i] - cost;
    const double kept = more > rounding ? more : 0;
    extra[i] = std::min(extra[i], kept <= most ? kept : HUGE_VAL);
  }
}

}  // namespace gridreach::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridreach::detail {

std::pair<int, double> least_sum(const double* one, double most_of_one, const double* other) {
  return GRIDREACH_DISPATCH(find_least_sum)(one, most_of_one, other);
}

double least_in_tile(const double* cells) { return GRIDREACH_DISPATCH(find_least)(cells); }

void lower_to_extra_costs(const double* one, const double* other, Index count, double cost, double most,
                          double* extra) {
  GRIDREACH_DISPATCH(lower_extra_costs)(one, other, count, cost, most, extra);
}

}  // namespace gridreach::detail
#endif
