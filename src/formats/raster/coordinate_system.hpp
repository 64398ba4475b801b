// Reads the unit of a coordinate system's axes. Nothing else of the system is interpreted.
#pragma once

#include <string>
#include <string_view>

#include "map/georeference.hpp"

namespace gridreach::detail {

struct Unit {
  std::string name{};  ///< "m", "ft", "degree", or empty for any other
  double metres = 0;   ///< 0 if it is an angle, or is not known

  void give_to(Georeference& georeference) const {
    georeference.unit = name;
    georeference.unit_size = metres;
  }
};

/// `text` is well-known text (WKT 1 or 2), or the contents of an old ArcInfo .prj file.
Unit unit_of_system(std::string_view text);
Unit unit_of_epsg_projection(int code);
Unit unit_of_length(double metres);
inline constexpr double international_foot = 0.3048, survey_foot = 1200.0 / 3937;

/// Tells well-known text from the contents of an old ArcInfo .prj file.
bool is_well_known_text(std::string_view text);

/// The georeference that a user gives for an array. `system` is "EPSG:n", well-known text, or empty. Throws UsageError.
Georeference georeference_of(const std::array<double, 6>& transform, const std::string& system);

}  // namespace gridreach::detail
