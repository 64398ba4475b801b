// Where a map in degrees or in Mercator lies on the ellipsoid. On such a map, lengths and areas depend on latitude.
#pragma once

#include <optional>
#include "map/georeference.hpp"

namespace gridreach::detail {

struct Ellipsoid {
  double semi_major_axis = 6378137, flattening = 1 / 298.257223563;  ///< WGS 84

  [[nodiscard]] double eccentricity_squared() const { return flattening * (2 - flattening); }
};

class Globe {
 public:
  /// Empty for any other coordinate system.
  static std::optional<Globe> under(const Georeference& georeference);

  /// Both are in radians. The latitude is clamped at the poles.
  [[nodiscard]] double latitude(double y) const;
  [[nodiscard]] double longitudes(double width) const { return width * radians_per_unit_; }

  /// The length of the geodesic, in metres.
  [[nodiscard]] double distance(Point from, Point to) const;
  /// The area in square metres of a rectangle in the map's coordinates, whose centre is at `y`.
  [[nodiscard]] double area(double y, double width, double height) const;

 private:
  Ellipsoid ground_;
  double radians_per_unit_ = 0;
  bool is_mercator_ = false;
  double equator_ = 0, eccentricity_ = 0;  // Mercator's false northing, and the eccentricity that it projects
};

/// The globe that the map is measured on. It is empty if the map is taken as flat.
std::optional<Globe> globe_of(const std::optional<Georeference>& georeference);

/// Returns whether the projection is Miller or equirectangular. These are taken as flat, but distort areas greatly.
bool stretches_toward_poles(const Georeference& georeference);

}  // namespace gridreach::detail
