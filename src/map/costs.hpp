// What each cell of a map costs to cross, and what a step between two cells costs.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

#include "base/bit_grid.hpp"
#include "base/buffer.hpp"
#include "map/directions.hpp"

namespace gridreach::detail {

/// The default cost of a cell, and the cost of a broken wall. It is also the cost of taking a link.
inline constexpr double plain_cost = 1;

/// Any other number means a wall, except that NaN means void.
inline bool is_a_cost(double number) { return number >= 0 && number <= std::numeric_limits<double>::max(); }
/// Throws UsageError unless is_a_cost(number).
void require_cost(double number);

/// One cost per cell, row by row. The values of closed cells are meaningless. Costs are stored as floats while that is
/// exact, and otherwise as doubles.
class CostGrid {
 public:
  /// A kernel may read this many numbers past the end of a row.
  static constexpr Index slack = 32;

  /// For a caller that will write every number.
  CostGrid(Index rows, Index cols);
  static CostGrid plain(Index rows, Index cols);
  CostGrid(const CostGrid& other);
  CostGrid(CostGrid&&) = default;
  CostGrid& operator=(const CostGrid&) = delete;
  CostGrid& operator=(CostGrid&&) = default;
  ~CostGrid() = default;

  [[nodiscard]] Index cols() const { return cols_; }
  /// The number of elements from the start of one row to the start of the next.
  [[nodiscard]] Index stride() const { return stride_; }
  [[nodiscard]] double at(Pos cell) const { return narrow_ ? floats(cell.row)[cell.col] : doubles(cell.row)[cell.col]; }
  void set(Pos cell, double cost);

  /// One of these two is null.
  [[nodiscard]] float* floats(Index row) const { return narrow_ ? narrow_.get() + row * stride_ : nullptr; }
  [[nodiscard]] double* doubles(Index row) const { return wide_ ? wide_.get() + row * stride_ : nullptr; }
  /// Calls `visit` with the one that is not null.
  template <class Visit>
  auto with_row(Index row, const Visit& visit) const {
    return narrow_ ? visit(floats(row)) : visit(doubles(row));
  }
  /// Switches the storage to doubles, if necessary. Only the rows that `keeps` accepts are copied.
  void widen(const std::function<bool(Index row)>& keeps);

 private:
  [[nodiscard]] Index size() const { return rows_ * stride_ + slack; }

  Index rows_, cols_, stride_;
  Buffer<float> narrow_;
  Buffer<double> wide_;
};

/// What a search adds up.
enum class Sum : std::uint8_t { steps, cost };

/// A step costs the mean of its two cells' costs, times its length in cell widths. Every search does this same
/// arithmetic, in this order and without fused multiply-add, so that all results are bit-identical.
class StepCosts {
 public:
  /// The map must outlive this. With Sum::steps, each step costs 1.
  StepCosts(const Map& map, Sum sum);

  [[nodiscard]] double between(double from, double to, int direction) const {
    return (from + to) * half_lengths_[direction];
  }
  /// Either cell may be a wall that is broken.
  [[nodiscard]] double of_step(Pos from, int direction) const {
    return between(of_cell(from), of_cell(beside(from, direction)), direction);
  }
  [[nodiscard]] double half_length(int direction) const { return half_lengths_[direction]; }
  /// Null if every cell costs 1.
  [[nodiscard]] const CostGrid* cells() const { return cells_; }
  /// Returns whether every orthogonal step costs 1 and every diagonal step costs √2.
  [[nodiscard]] bool is_octile() const;

 private:
  [[nodiscard]] double of_cell(Pos at) const {
    return cells_ != nullptr && open_.test(at) ? cells_->at(at) : plain_cost;
  }

  const BitGrid& open_;
  const CostGrid* cells_ = nullptr;
  std::array<double, 8> half_lengths_{};
};

/// Throws InputError if the lengths of steps on this map are not in proportion to those on the ground.
void require_true_step_lengths(const Map& map);

}  // namespace gridreach::detail
