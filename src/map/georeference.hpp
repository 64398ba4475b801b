// The geotransform and coordinate system of a map.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <string_view>
#include "gridreach/map.hpp"

namespace gridreach::detail {

/// A point in the units of the grid. The centre of the cell at row 2 and column 3 is {2, 3}.
struct GridPoint {
  double row = 0, col = 0;
};

struct Georeference {
  /// In GDAL's order: the top left corner of a cell is x = t0 + t1 col + t2 row, y = t3 + t4 col + t5 row.
  std::array<double, 6> transform{0, 1, 0, 0, 0, 1};
  std::string unit{};  ///< "m", "ft", "degree", or empty if the file does not say

  // The coordinate system as the file gave it. It is copied to output files.
  std::vector<std::uint16_t> geo_keys{};
  std::vector<double> geo_doubles{};
  std::string geo_text{};
  std::string esri_text{};

  double unit_size = 0;      ///< in metres, if the file says
  std::optional<Per> per{};  ///< if the user gave it

  /// 0 if the unit is an angle, or is not known.
  [[nodiscard]] double metres_per_unit() const {
    if (unit_size > 0) return unit_size;
    return unit == "m" ? 1 : (unit == "ft" ? 0.3048 : 0);
  }
  static constexpr std::string_view esri_citation = "ESRI PE String = ";
  /// Its own well-known text, or the one that a GeoTIFF cites; may be empty.
  [[nodiscard]] std::string well_known_text() const;

  [[nodiscard]] double determinant() const { return transform[1] * transform[5] - transform[2] * transform[4]; }
  [[nodiscard]] double cell_area() const { return std::abs(determinant()); }
  [[nodiscard]] double cell_width() const { return std::hypot(transform[1], transform[4]); }
  [[nodiscard]] double cell_height() const { return std::hypot(transform[2], transform[5]); }
  [[nodiscard]] bool north_up() const {
    return transform[2] == 0 && transform[4] == 0 && transform[1] > 0 && transform[5] < 0;
  }
  /// The value of one of a GeoTIFF's keys, if it is there and of that type.
  [[nodiscard]] std::optional<int> short_key(std::uint16_t id) const;
  [[nodiscard]] std::optional<double> double_key(std::uint16_t id) const;
  /// Does nothing if there is no such key.
  void change_short_key(std::uint16_t id, std::uint16_t value);
  /// Empty unless the GeoTIFF keys or the WKT give a code.
  [[nodiscard]] std::optional<int> epsg_code() const;
  [[nodiscard]] bool is_web_mercator() const;
  [[nodiscard]] bool usable() const { return std::isnormal(cell_area()) && std::isfinite(transform[0] + transform[3]); }

  [[nodiscard]] Point centre(Pos at) const { return centre(static_cast<double>(at.row), static_cast<double>(at.col)); }
  /// The inverse of centre(). A longitude is moved by 360 degrees if that brings it nearer to a map this wide.
  [[nodiscard]] GridPoint in_grid(Point point, Index cols) const;
  /// A point on an edge belongs to the cell that lies toward greater x and y, in spite of rounding.
  [[nodiscard]] Pos cell_at(GridPoint point) const;
  /// Accepts a fractional row and column.
  [[nodiscard]] Point centre(double row, double col) const {
    row += 0.5;
    col += 0.5;
    return {transform[0] + transform[1] * col + transform[2] * row,
            transform[3] + transform[4] * col + transform[5] * row};
  }
};

}  // namespace gridreach::detail
