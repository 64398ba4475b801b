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

/// The cost of a cell that was given none, and of a broken wall. A link's whole step costs the same.
inline constexpr double plain_cost = 1;

/// Any other number is a wall, or for NaN void.
inline bool is_a_cost(double number) { return number >= 0 && number <= std::numeric_limits<double>::max(); }
/// Throws UsageError unless it is one.
void require_cost(double number);

/// One number a cell, row by row. Those of closed cells mean nothing. They are floats for as long as that loses
/// nothing.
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
  /// From one row to the next.
  [[nodiscard]] Index stride() const { return stride_; }
  [[nodiscard]] double at(Pos cell) const { return narrow_ ? floats(cell.row)[cell.col] : doubles(cell.row)[cell.col]; }
  void set(Pos cell, double cost);

  /// One of these two is null.
  [[nodiscard]] float* floats(Index row) const { return narrow_ ? narrow_.get() + row * stride_ : nullptr; }
  [[nodiscard]] double* doubles(Index row) const { return wide_ ? wide_.get() + row * stride_ : nullptr; }
  /// Calls `visit` with whichever is not.
  template <class Visit>
  auto with_row(Index row, const Visit& visit) const {
    return narrow_ ? visit(floats(row)) : visit(doubles(row));
  }
  /// Makes them doubles, if they are not, and keeps these rows.
  void widen(const std::function<bool(Index row)>& keeps);

 private:
  [[nodiscard]] Index size() const { return rows_ * stride_ + slack; }

  Index rows_, cols_, stride_;
  Buffer<float> narrow_;
  Buffer<double> wide_;
};

/// What a search adds up.
enum class Sum : std::uint8_t { steps, cost };

/// A step costs the mean of its two cells, times its length in cell widths. Every search does this same arithmetic, in
/// this order and unfused, so that all agree to the last bit.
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
  /// Is it 1 to the side and √2 on a diagonal, everywhere?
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
