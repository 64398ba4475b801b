// The ground area of a georeferenced map's cells, in square metres.
#pragma once

#include <optional>

#include "gridreach/answer.hpp"
#include "map/georeference.hpp"

namespace gridreach::detail {

/// In degrees and in Web Mercator, a cell's area depends on its latitude, and is computed on the coordinate system's
/// ellipsoid. In any other projection it is the planar area.
class GroundArea {
 public:
  /// Fixed point, in units of 2^-60 square metres. A sum then does not depend on the order of addition, or on how the
  /// map was split.
  using Sum = UInt128;

  explicit GroundArea(const Georeference& georeference);

  /// Returns whether cell area varies with latitude. If so, a region's area is the Sum over its runs.
  [[nodiscard]] bool varies() const { return kind_ != Kind::plane; }
  /// Returns whether all the cells of a row have the same area.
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

/// Returns whether the projection is Mercator, Miller or equirectangular.
bool stretches_toward_poles(const Georeference& georeference);

/// Warns if square_metres() will return NaN. `about` is the prefix of the message.
void warn_of_ground_area(const Georeference& georeference, const std::string& about);

}  // namespace gridreach::detail
