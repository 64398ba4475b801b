// The statistics of each region for the table: sums and bounds, which are computed from runs and combined across
// pieces.
#pragma once

#include <vector>

#include "label/piece.hpp"
#include "map/ground_area.hpp"

namespace gridreach::detail {

/// The statistics of a region or a part of one, in the coordinates of the whole map.
struct Measures {
  Index cells = 0, perimeter = 0;
  UInt128 row_sum = 0, col_sum = 0;
  GroundArea::Sum ground = 0;
  std::int32_t top = 0, left = 0, bottom = 0, right = 0;
  ClassKey value = 1;

  /// The sides that the two parts share are not subtracted from the perimeter.
  void add(const Measures& other);
};

/// The sums for one region of a piece, in the piece's coordinates. All start at 0.
struct RunSums {
  std::uint64_t rows, twice_cols;
  std::uint32_t not_left;  ///< the bitwise complement of the minimum column
  std::uint32_t right, bottom;
  std::uint32_t half_perimeter;  ///< the count of cells not joined to the left, plus the count not joined above
};

/// The area of each region of a piece, by LocalId. It is empty unless there is an `area` and it varies. O(runs).
std::vector<GroundArea::Sum> areas_in(const Piece& piece, Pos corner, const std::optional<GroundArea>& area);

class PieceMeasures {
 public:
  /// The piece must outlive this object. `area` is given if the map is georeferenced. O(runs).
  PieceMeasures(const Piece& piece, Pos corner, const std::optional<GroundArea>& area);

  /// As from areas_in().
  [[nodiscard]] const std::vector<GroundArea::Sum>& areas() const { return ground_; }

  /// `first_row` is the region's first row in the piece.
  [[nodiscard]] Measures of(LocalId region, Index first_row) const {
    const RunSums& sums = sums_[region];
    const Index cells = piece_.size(region);
    const auto moved = [&](std::uint64_t sum, Index by) {
      return UInt128{sum} + static_cast<std::uint64_t>(cells * by);
    };
    return {.cells = cells,
            .perimeter = 2 * Index{sums.half_perimeter},
            .row_sum = moved(sums.rows, corner_.row),
            .col_sum = moved(sums.twice_cols / 2, corner_.col),
            .ground = ground_.empty() ? 0 : ground_[region],
            .top = static_cast<std::int32_t>(corner_.row + first_row),
            .left = static_cast<std::int32_t>(corner_.col + ~sums.not_left),
            .bottom = static_cast<std::int32_t>(corner_.row + sums.bottom),
            .right = static_cast<std::int32_t>(corner_.col + sums.right),
            .value = values_ ? values_[region] : 1};
  }

 private:
  const Piece& piece_;
  Pos corner_;
  Buffer<RunSums> sums_;     // by region, like the next two
  Buffer<ClassKey> values_;  // null without classes
  std::vector<GroundArea::Sum> ground_;
};

}  // namespace gridreach::detail
