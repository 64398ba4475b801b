#include "map/costs.hpp"

#include <cmath>
#include <cstring>
#include <numbers>

#include "base/pack.hpp"
#include "base/words.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

void require_cost(double number) {
  if (!is_a_cost(number)) throw UsageError(cat("a cost must be finite and 0 or more, not ", number));
}

// The stride is padded, because rows that lie a power of two apart compete for the same few cache sets.
CostGrid::CostGrid(Index rows, Index cols)
    : rows_(rows), cols_(cols), stride_(cols % 128 == 0 ? cols + 16 : cols), narrow_(make_buffer<float>(size())) {}

CostGrid CostGrid::plain(Index rows, Index cols) {
  CostGrid grid(rows, cols);
  std::fill_n(grid.narrow_.get(), grid.size(), static_cast<float>(plain_cost));
  return grid;
}

CostGrid::CostGrid(const CostGrid& other) : CostGrid(other.rows_, other.cols_) {
  if (other.wide_) widen([](Index) { return false; });
  with_row(0, [&](auto* numbers) {
    other.with_row(0, [&](const auto* given) { std::memcpy(numbers, given, size() * sizeof *given); });
  });
}

void CostGrid::widen(const std::function<bool(Index row)>& keeps) {
  if (wide_) return;
  wide_ = make_buffer<double>(size());
  for (Index row = 0; row < rows_; ++row) {
    if (keeps(row)) std::copy_n(floats(row), cols_, doubles(row));
  }
  narrow_.reset();
}

void CostGrid::set(Pos cell, double cost) {
  if (narrow_ && narrow_exactly(&cost, 1, floats(cell.row) + cell.col)) return;
  widen([](Index) { return true; });
  doubles(cell.row)[cell.col] = cost;
}

StepCosts::StepCosts(const Map& map, Sum sum) : open_(terrain_of(map).open) {
  half_lengths_.fill(0.5);
  if (sum == Sum::steps) return;
  cells_ = terrain_of(map).costs.get();
  const Georeference world = origin_of(map).georeference.value_or(Georeference());
  const std::array<double, 6>& t = world.transform;
  for (int direction = 0; direction < 8; ++direction) {
    const auto down = static_cast<double>(offsets[direction].row);
    const auto across = static_cast<double>(offsets[direction].col);
    const double x = (t[1] * across + t[2] * down) / world.cell_width();
    const double y = (t[4] * across + t[5] * down) / world.cell_width();
    const double length = std::sqrt(x * x + y * y);
    // In some files the width and height of a square cell differ by a rounding error.
    const double on_squares = is_diagonal(direction) ? std::numbers::sqrt2 : 1;
    half_lengths_[direction] = (std::abs(length - on_squares) < 1e-13 ? on_squares : length) / 2;
  }
}

bool StepCosts::is_octile() const {
  return cells_ == nullptr && half_lengths_[kNorth] == 0.5 && half_lengths_[kNorthEast] == std::numbers::sqrt2 / 2;
}

void require_true_step_lengths(const Map& map) {
  const std::optional<Georeference>& world = origin_of(map).georeference;
  if (!world || world->unit != "degree" || origin_of(map).has_rules_of_0_1) return;
  throw InputError(about(map) +
                   "its cells are in degrees, which are not equally long on the ground; reproject it to metres, as "
                   "with 'gdalwarp -t_srs'");
}

}  // namespace gridreach::detail
