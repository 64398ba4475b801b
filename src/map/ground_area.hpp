// The ground area of a georeferenced map's cells, in square metres.
#pragma once

#include <optional>
#include <string>
#include "base/bit_grid.hpp"
#include "gridreach/answer.hpp"
#include "map/globe.hpp"

namespace gridreach::detail {

/// On a Globe, a cell's area depends on its latitude. In any other projection it is the planar area.
class GroundArea {
 public:
  /// Fixed point, in units of 2^-60 square metres. A sum then does not depend on the order of addition, or on how the
  /// map was split.
  using Sum = UInt128;

  explicit GroundArea(const Georeference& georeference);

  /// Returns whether cell area varies with latitude. If so, a region's area is the Sum over its runs.
  [[nodiscard]] bool varies() const { return globe_.has_value(); }
  /// The next three functions are for an area that varies.
  [[nodiscard]] Sum of_cell(Pos at) const;
  /// Returns a function of (first column, count) that gives the area of a stretch of this row.
  [[nodiscard]] auto along(Index row) const {
    return [this, row, of_first = of_cell({row, 0})](Index first, Index count) {
      if (transform_[4] == 0) return of_first * static_cast<std::uint64_t>(count);
      Sum sum = 0;
      for (Index col = first; col < first + count; ++col) sum += of_cell({row, col});
      return sum;
    };
  }
  /// The area of a row's cells that are not set in `left_out`, which may be null. `first` is the first cell.
  [[nodiscard]] Sum of_row(Pos first, Index cols, const Word* left_out) const;

  /// NaN if the map's unit is not known.
  [[nodiscard]] double square_metres(Index cells, Sum sum) const;

 private:
  std::array<double, 6> transform_;
  std::optional<Globe> globe_;
  double cell_area_, unit_area_;
};

inline double square_metres(GroundArea::Sum sum) { return static_cast<double>(sum) * 0x1p-60; }

/// The areas that answers give. It is empty if the map is taken as flat, so that an area is a count of cells.
std::optional<GroundArea> true_areas(const std::optional<Georeference>& georeference);

/// The sum of some squared areas. Like GroundArea::Sum, it does not depend on the order of addition.
struct SquaredAreas {
  UInt128 high = 0, low = 0;  ///< in units of 2^8 and of 2^-56 metres to the fourth

  void add(GroundArea::Sum area) {
    const UInt128 upper = area >> 64, lower = static_cast<std::uint64_t>(area);
    add({upper * upper, 2 * upper * lower + (lower * lower >> 64)});
  }
  void add(const SquaredAreas& other) { *this = {high + other.high, low + other.low}; }
  [[nodiscard]] double value() const { return static_cast<double>(high) * 0x1p8 + static_cast<double>(low) * 0x1p-56; }
};

/// The area of the cells whose number is finite and not negative, or 0 if the map is taken as flat. O(cells).
GroundArea::Sum area_reached(const Map& map, const Grid& numbers);

/// Warns if square_metres() will return NaN. `about` is the prefix of the message.
void warn_of_ground_area(const Georeference& georeference, const std::string& about);

}  // namespace gridreach::detail
