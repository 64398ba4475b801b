// The features of a vector file, or the rows of a table of positions, before they are put on a map.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "gridreach/map.hpp"

namespace gridreach::detail {

/// It has cells, or points, or a shape, or nothing if its geometry is null.
struct Feature {
  std::string name;                 ///< for messages: "line 3", "feature 2"
  std::optional<std::string> id{};  ///< the value of the field that was asked for
  std::vector<Pos> cells{};
  std::vector<Point> points{};
  std::string shape{};  ///< well-known text
};

struct Layer {
  /// What is known of the coordinates if no system is named.
  enum class Unnamed : std::uint8_t {
    of_the_map,
    degrees,  ///< on the map's own datum if the map is in degrees, and else on WGS 84
    wgs84,    ///< by the format's standard, unless they are too large for degrees
  };

  std::vector<Feature> features{};
  std::string system{};
  Unnamed unnamed = Unnamed::of_the_map;
  std::vector<std::string> files{};  ///< those that GDAL has read for it
};

}  // namespace gridreach::detail
