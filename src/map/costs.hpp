// What each cell of a map costs to cross, and what a step between two cells costs.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

#include <memory>
#include <vector>
#include "base/bit_grid.hpp"
#include "base/buffer.hpp"
#include "map/directions.hpp"

namespace gridreach::detail {

struct Georeference;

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

/// A step costs the mean of its two cells' costs, times its length in the unit that costs are per. Every search does
/// this same arithmetic, in this order and without fused multiply-add, so that all results are bit-identical.
class StepCosts {
 public:
  /// On a Globe: half the length of each kind of step, by the row of its upper end. Each array may be read from one
  /// element before the first row to `CostGrid::slack` elements after the last.
  struct ByRow {
    const double *across = nullptr, *down = nullptr, *diagonal = nullptr;
  };

  /// The map must outlive this. With Sum::steps, each step costs 1. O(rows) on a Globe, where it throws InputError if
  /// the map is rotated.
  StepCosts(const Map& map, Sum sum);

  /// Either cell may be a wall that is broken. The step may cross a wrapped edge.
  [[nodiscard]] double of_step(Pos from, Pos to, int direction) const {
    return (of_cell(from) + of_cell(to)) * half_length(from.row, direction);
  }
  [[nodiscard]] double of_step(Pos from, int direction) const {
    return of_step(from, beside(from, direction), direction);
  }

  /// For a step that leaves a cell of this row.
  [[nodiscard]] double half_length(Index row, int direction) const {
    if (is_even()) return half_lengths_[direction];
    if (offsets[direction].row == 0) return by_row_.across[row];
    return (is_diagonal(direction) ? by_row_.diagonal : by_row_.down)[offsets[direction].row < 0 ? row - 1 : row];
  }
  /// Returns whether the steps in one direction are equally long in all rows.
  [[nodiscard]] bool is_even() const { return by_row_.across == nullptr; }
  [[nodiscard]] const ByRow& by_row() const { return by_row_; }
  /// Null if every cell costs 1.
  [[nodiscard]] const CostGrid* cells() const { return cells_; }
  /// Returns whether all orthogonal steps cost the same, and every diagonal step √2 times as much.
  [[nodiscard]] bool is_octile() const;

 private:
  [[nodiscard]] double of_cell(Pos at) const {
    return cells_ != nullptr && open_.test(at) ? cells_->at(at) : plain_cost;
  }
  void measure_on_plane(const Georeference& grid, double cell_width);
  void measure_on_globe(const Map& map);

  const BitGrid& open_;
  const CostGrid* cells_ = nullptr;
  std::array<double, 8> half_lengths_{};
  ByRow by_row_;
  std::shared_ptr<const std::vector<double>> storage_;  // for by_row_
};

}  // namespace gridreach::detail
