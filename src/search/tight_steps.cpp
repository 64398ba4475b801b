#include "search/tight_steps.hpp"

#include <algorithm>
#include <cmath>

#include "base/dispatch.hpp"
#include "base/grid.hpp"
#include "base/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/tight_steps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridreach::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each row has the costs so far in its first `stride` numbers, and the costs of its cells in the next. A cell that was
// not reached has NaN, which is equal to nothing. This uses the same formula as StepCosts::of_step().
void compare_rows(const double* from, const double* to, Index stride, double half_length, Index words, Word* tight) {
  const hn::CappedTag<double, 8> d;
  constexpr int lanes = static_cast<int>(hn::MaxLanes(d));
  const auto half = hn::Set(d, half_length);
  for (Index w = 0; w < words; ++w) {
    Word bits = 0;
    for (int i = 0; i < 64; i += lanes) {
      const Index col = 64 * w + i;
      const auto step = hn::Mul(hn::Add(hn::LoadU(d, from + stride + col), hn::LoadU(d, to + stride + col)), half);
      std::array<std::uint8_t, 8> some{};
      hn::StoreMaskBits(d, hn::Eq(hn::Add(hn::LoadU(d, from + col), step), hn::LoadU(d, to + col)), some.data());
      bits |= Word{some[0]} << i;
    }
    tight[w] = bits;
  }
}

}  // namespace gridreach::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridreach::detail {
namespace {

// Goes down some rows, with padded copies of three of them.
class TightStepScan {
 public:
  TightStepScan(const MoveGraph& graph, const LeastCosts& costs, const BitGrid& open)
      : graph_(graph),
        costs_(costs),
        open_(open),
        words_(words_for(graph.cols())),
        stride_(64 * words_ + 8),
        rows_(6 * stride_ + 8, NAN),
        tight_(words_) {}

  void run(Index first, Index end, TightSteps* squares) {
    const Index across = divide_up(graph_.cols(), square_side);
    std::fill(squares + first / square_side * across, squares + divide_up(end, square_side) * across, TightSteps{});
    load(first - 1);
    load(first);
    for (Index row = first; row < end; ++row) {
      load(row + 1);
      graph_.moves().neighbourhood().for_each_direction([&](int direction) {
        const Index to = row + offsets[direction].row;
        if (to < 0 || to == graph_.rows()) return;
        GRIDREACH_DISPATCH(compare_rows)(copy_of_row(row), copy_of_row(to) + offsets[direction].col, stride_,
                                         graph_.costs().half_length(row, direction), words_, tight_.data());
        keep_possible_steps(row, direction);
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(tight_.data());
        auto* target =
            reinterpret_cast<std::uint8_t*>(&squares[row / square_side * across][direction]) + row % square_side;
        for (Index i = 0; i < across; ++i) target[i * sizeof(TightSteps)] = bytes[i];
      });
    }
  }

 private:
  double* copy_of_row(Index row) { return rows_.data() + 8 + (row + 1) % 3 * 2 * stride_; }

  void load(Index row) {
    if (row < 0 || row == graph_.rows()) return;
    const Index cols = graph_.cols();
    const auto* so_far = static_cast<const double*>(row_of(costs_.grid, row));
    double* copy = copy_of_row(row);
    std::transform(so_far, so_far + cols, copy, [](double cost) { return cost + (cost - cost); });  // infinity to NaN
    if (graph_.costs().cells() == nullptr) return (void)std::fill_n(copy + stride_, cols, plain_cost);
    graph_.costs().cells()->with_row(row, [&](const auto* own) { std::copy_n(own, cols, copy + stride_); });
  }

  void keep_possible_steps(Index row, int direction) {
    if (graph_.moves().terrain().has_sides() || !graph_.forced_cells().empty()) {
      for_each_bit(tight_.data(), words_, [&](Index col) {
        if (!graph_.can_step({row, col}, direction)) tight_[col >> 6] &= ~(Word{1} << (col & 63));
      });
    }
    const Corners corners = graph_.moves().neighbourhood().corners();
    if (corners == Corners::any || !is_diagonal(direction)) return;
    const Word *own = open_.row(row), *other = open_.row(row + offsets[direction].row);
    for (Index w = 0; w < words_; ++w) {
      const Word aside = offsets[direction].col < 0 ? own[w] << 1 | (w > 0 ? own[w - 1] >> 63 : 0)
                                                    : own[w] >> 1 | (w + 1 < words_ ? own[w + 1] << 63 : 0);
      tight_[w] &= corners == Corners::none ? aside & other[w] : aside | other[w];
    }
  }

  const MoveGraph& graph_;
  const LeastCosts& costs_;
  const BitGrid& open_;
  Index words_, stride_;
  std::vector<double> rows_;
  std::vector<Word> tight_;
};

}  // namespace

Buffer<TightSteps> find_tight_steps(const MoveGraph& graph, const LeastCosts& costs, int threads) {
  constexpr Index strip_rows = 32 * square_side;
  BitGrid open = graph.moves().terrain().open;
  for (const Pos at : graph.moves().shut()) open.set(at, false);
  Buffer<TightSteps> squares =
      make_buffer<TightSteps>(divide_up(graph.rows(), square_side) * divide_up(graph.cols(), square_side));
  parallel_for("finding the nearest", divide_up(graph.rows(), strip_rows), share_count(threads, graph.cells()),
               [&](Index i) {
                 TightStepScan(graph, costs, open)
                     .run(i * strip_rows, std::min((i + 1) * strip_rows, graph.rows()), squares.get());
               });
  return squares;
}

}  // namespace gridreach::detail
#endif
