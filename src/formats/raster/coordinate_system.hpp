// Reads the unit of a coordinate system's axes. Nothing else of the system is interpreted.
#pragma once

#include <string>
#include <string_view>

#include "map/georeference.hpp"

namespace gridreach::detail {

/// These three return "m", "ft", "degree", or "" if the unit is unknown. `text` is well-known text (WKT 1 or 2), or the
/// contents of an old ArcInfo .prj file.
std::string unit_of_system(std::string_view text);
std::string unit_of_epsg_projection(int code);
std::string unit_of_length(double metres);

/// Tells well-known text from the contents of an old ArcInfo .prj file.
bool is_well_known_text(std::string_view text);

/// The georeference that a user gives for an array. `system` is "EPSG:n", well-known text, or empty. Throws UsageError.
Georeference georeference_of(const std::array<double, 6>& transform, const std::string& system);

}  // namespace gridreach::detail
