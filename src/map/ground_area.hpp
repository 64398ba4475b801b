// The area of a placed map's cells on the ground, in square metres.
#pragma once

#include <optional>

#include "gridreach/answer.hpp"
#include "map/georeference.hpp"

namespace gridreach::detail {

/// In degrees and in Web Mercator a cell's area depends on its latitude, and is taken on the system's ellipsoid. In any
/// other projection it is the area on the map's plane.
class GroundArea {
 public:
  /// In 2^-60 square metres, so that a sum does not depend on its order, and so not on how the map was cut.
  using Sum = UInt128;

  explicit GroundArea(const Georeference& georeference);

  /// If it does, a region's area is the Sum of its runs.
  [[nodiscard]] bool varies() const { return kind_ != Kind::plane; }
  /// Have all the cells of a row one area?
  [[nodiscard]] bool is_even_along_rows() const { return transform_[4] == 0; }
  [[nodiscard]] Sum of_cell(Pos at) const;
  /// NaN if the map's unit is not known.
  [[nodiscard]] double square_metres(Index cells, Sum sum) const;

 private:
  enum class Kind : std::uint8_t { plane, degrees, web_mercator };
  [[nodiscard]] double latitude(double y) const;

  std::array<double, 6> transform_;
  Kind kind_ = Kind::plane;
  double cell_area_, unit_area_;
  double semi_major_axis_ = 6378137, flattening_ = 1 / 298.257223563;  // WGS 84
};

/// Is its projection Mercator, or one whose rows are evenly spaced parallels?
bool stretches_toward_poles(const Georeference& georeference);

/// Warns if square_metres() will be missing. `about` begins the sentence.
void warn_of_ground_area(const Georeference& georeference, const std::string& about);

}  // namespace gridreach::detail
