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

using StepTag = hn::CappedTag<double, square_side>;

HWY_INLINE auto load_cell_costs(const double* costs) { return hn::LoadU(StepTag(), costs); }
HWY_INLINE auto load_cell_costs(const float* costs) {
  return hn::PromoteTo(StepTag(), hn::LoadU(hn::Rebind<float, StepTag>(), costs));
}

// Uses the same formula as StepCosts::of_step(). The difference is NaN for a cell that was not reached.
template <class Stored>
void compare_with(const MoveGraph& graph, const double* so_far, const Stored* costs, Index stride, Index row, Index end,
                  TightSteps* squares) {
  const StepTag d;
  std::array<double, 8> halves{};
  for (int direction = 0; direction < 8; ++direction) halves[direction] = graph.costs().half_length(row, direction);
  const Index cols = graph.cols();
  for (Index i = 1; i < end; ++i) {
    std::array<std::uint8_t, 8> bits{};
    for (Index lane = 0; lane < square_side; lane += static_cast<Index>(hn::MaxLanes(d))) {
      const Index col = i * square_side + lane;
      const auto value = hn::LoadU(d, so_far + col), own = load_cell_costs(costs + col);
#pragma GCC unroll 8
      for (int direction = 0; direction < 8; ++direction) {
        const auto [down, across] = offsets[direction];
        const auto step =
            hn::Mul(hn::Add(own, load_cell_costs(costs + down * stride + col + across)), hn::Set(d, halves[direction]));
        const auto difference = hn::Sub(hn::Add(value, step), hn::LoadU(d, so_far + down * cols + col + across));
        std::array<std::uint8_t, 8> some{};
        hn::StoreMaskBits(d, hn::Eq(difference, hn::Zero(d)), some.data());
        bits[direction] |= some[0] << lane;
      }
    }
    auto* const bytes = reinterpret_cast<std::uint8_t*>(&squares[i]) + row % square_side;
#pragma GCC unroll 8
    for (int direction = 0; direction < 8; ++direction) bytes[direction * sizeof(Word)] = bits[direction];
  }
}

// For one row of the squares from 1 to before `end`. All their cells must have eight neighbours.
void compare_row(const MoveGraph& graph, const double* so_far, const double* plain_costs, Index row, Index end,
                 TightSteps* squares) {
  const CostGrid* costs = graph.costs().cells();
  if (costs == nullptr) return compare_with(graph, so_far, plain_costs, 0, row, end, squares);
  if (costs->floats(row) != nullptr)
    return compare_with(graph, so_far, costs->floats(row), costs->stride(), row, end, squares);
  compare_with(graph, so_far, costs->doubles(row), costs->stride(), row, end, squares);
}

}  // namespace gridreach::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridreach::detail {
namespace {

class TightStepScan {
 public:
  TightStepScan(const MoveGraph& graph, const LeastCosts& costs)
      : graph_(graph),
        costs_(costs),
        across_(divide_up(graph.cols(), square_side)),
        plain_costs_(graph.costs().cells() != nullptr ? 0 : graph.cols(), plain_cost),
        open_(graph.moves().terrain().open) {
    for (const Pos at : graph.moves().shut()) open_.set(at, false);
  }

  // For the row of squares that begins at this row of cells.
  void run(Index top, TightSteps* squares) const {
    std::fill_n(squares, across_, TightSteps{});
    for (Index row = top; row < std::min(top + square_side, graph_.rows()); ++row) {
      const Index end = row > 0 && row + 1 < graph_.rows() ? std::max<Index>((graph_.cols() - 1) / square_side, 1) : 1;
      if (end > 1)
        GRIDREACH_DISPATCH(compare_row)(graph_, static_cast<const double*>(row_of(costs_.grid, row)),
                                        plain_costs_.data(), row, end, squares);
      for (Index col = 0; col < graph_.cols(); col = col + 1 == square_side ? end * square_side : col + 1)
        compare_cell({row, col}, squares[col / square_side]);
    }
    for (Index i = 0; i < across_; ++i) keep_possible_steps({top, i * square_side}, squares[i]);
  }

 private:
  void compare_cell(Pos at, TightSteps& tight) const {
    const double here = costs_.of(graph_.node_of(at));
    for (int direction = 0; here < HUGE_VAL && direction < 8; ++direction) {
      const Pos to = beside(at, direction);
      if (graph_.moves().terrain().contains(to) &&
          here + graph_.costs().of_step(at, direction) - costs_.of(graph_.node_of(to)) == 0)
        tight[direction] |= Word{1} << (at.row % square_side * square_side + at.col % square_side);
    }
  }

  // The open cells of the square that has this corner, which may lie one cell off the map.
  [[nodiscard]] Word open_square(Pos corner) const {
    Word cells = 0;
    for (Index i = corner.row < 0 ? 1 : 0; i < std::min(square_side, graph_.rows() - corner.row); ++i) {
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(open_.row(corner.row + i));
      const Index first = (corner.col + square_side) / square_side - 1;
      const Word two = (first >= 0 ? bytes[first] : 0) | (first + 1 < across_ ? bytes[first + 1] << 8 : 0);
      cells |= (two >> (corner.col - first * square_side) & 255) << (i * square_side);
    }
    return cells;
  }

  void keep_possible_steps(Pos corner, TightSteps& tight) const {
    const Neighbourhood neighbourhood = graph_.moves().neighbourhood();
    if (!neighbourhood.has_diagonals()) std::fill(tight.begin() + 4, tight.end(), 0);
    if (graph_.moves().terrain().has_sides() || !graph_.forced_cells().empty()) {
      for (int direction = 0; direction < 8; ++direction) {
        for_each_bit(tight[direction], [&](int bit) {
          if (!graph_.can_step({corner.row + bit / square_side, corner.col + bit % square_side}, direction))
            tight[direction] &= ~(Word{1} << bit);
        });
      }
    }
    if (neighbourhood.corners() == Corners::any || !neighbourhood.has_diagonals()) return;
    std::array<Word, 4> open{};
    for (int side = 0; side < 4; ++side) open[side] = open_square(beside(corner, side));
    for (int direction = 4; direction < 8; ++direction) {
      const Word one = open[offsets[direction].row < 0 ? kNorth : kSouth],
                 other = open[offsets[direction].col < 0 ? kWest : kEast];
      tight[direction] &= neighbourhood.corners() == Corners::none ? one & other : one | other;
    }
  }

  const MoveGraph& graph_;
  const LeastCosts& costs_;
  Index across_;
  std::vector<double> plain_costs_;
  BitGrid open_;
};

}  // namespace

Buffer<TightSteps> find_tight_steps(const MoveGraph& graph, const LeastCosts& costs, int threads) {
  const Index down = divide_up(graph.rows(), square_side), across = divide_up(graph.cols(), square_side);
  Buffer<TightSteps> squares = make_buffer<TightSteps>(down * across);
  const TightStepScan scan(graph, costs);
  parallel_for("finding the nearest", down, share_count(threads, graph.cells()),
               [&](Index i) { scan.run(i * square_side, squares.get() + i * across); });
  return squares;
}

}  // namespace gridreach::detail
#endif
