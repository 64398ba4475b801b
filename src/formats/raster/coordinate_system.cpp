#include "formats/raster/coordinate_system.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/raster/epsg_units.hpp"
#include "formats/text/text.hpp"
#include "map/wkt.hpp"

namespace gridreach::detail {
namespace {

Unit unit_of_arc_info(const std::string& lower) {
  Unit unit;
  for (const Line& line : split_lines(lower)) {
    const std::vector<std::string_view> words = split_words(line.text);
    if (words.size() != 2) continue;
    if (words[0] == "projection" && words[1] == "geographic") unit = {"degree"};
    if (words[0] != "units") continue;
    if (words[1] == "meters") return unit_of_length(1);
    if (words[1] == "feet") return unit_of_length(survey_foot);
    return words[1] == "dd" ? Unit{"degree"} : unit_of_length(1 / to_number(words[1]).value_or(0));  // units per metre
  }
  return unit;
}

// UNIT["name", its size in metres or radians] follows the axes, or in version 2 may be inside each.
Unit unit_of_well_known_text(std::string_view text) {
  const WktNode whole = parse_wkt(text);
  const WktNode* system = whole.horizontal_system();
  if (system == nullptr) return {};
  const WktNode::Keywords units{"UNIT", "LENGTHUNIT", "ANGLEUNIT"};
  const WktNode *unit = system->child(units), *axis = system->child({"AXIS"});
  if (unit == nullptr && axis != nullptr) unit = axis->child(units);
  const double size = unit == nullptr ? 0 : unit->number(1).value_or(0);
  if (std::abs(size - 0.0174532925) < 1e-8) return {"degree"};
  const bool is_angle =
      system->is({"GEOGCS", "GEOGCRS", "GEOGRAPHICCRS"}) || (unit != nullptr && unit->is({"ANGLEUNIT"}));
  return is_angle ? Unit() : unit_of_length(size);
}

bool is_among(std::span<const std::uint16_t> runs, int code) {
  return (std::ranges::upper_bound(runs, code) - runs.begin()) % 2 == 1;
}

}  // namespace

bool is_well_known_text(std::string_view text) { return text.find('[') != std::string_view::npos; }

Unit unit_of_system(std::string_view text) {
  return is_well_known_text(text) ? unit_of_well_known_text(text) : unit_of_arc_info(lower_case(text));
}

Unit unit_of_length(double metres) {
  if (!std::isnormal(metres) || metres < 0) return {};
  if (metres == 1) return {"m", 1};
  return {std::abs(metres - international_foot) < 1e-5 ? "ft" : "", metres};
}

Unit unit_of_epsg_projection(int code) {
  if (is_among(epsg_codes_in_metres, code)) return unit_of_length(1);
  if (is_among(epsg_codes_in_survey_feet, code)) return unit_of_length(survey_foot);
  return unit_of_length(is_among(epsg_codes_in_feet, code) ? international_foot : 0);
}

Georeference georeference_of(const std::array<double, 6>& transform, const std::string& system) {
  Georeference georeference{.transform = transform};
  if (!georeference.usable()) throw UsageError(option("transform") + " must be finite, and give each cell an area");
  if (system.empty()) return georeference;
  if (is_well_known_text(system)) {
    georeference.esri_text = system;
    unit_of_system(system).give_to(georeference);
    return georeference;
  }
  std::uint16_t code = 0;
  if (lower_case(system).starts_with("epsg:") &&
      std::from_chars(system.data() + 5, system.data() + system.size(), code).ptr != system.data() + system.size())
    code = 0;
  const bool in_degrees = is_among(epsg_codes_in_degrees, code);
  (in_degrees ? Unit{"degree"} : unit_of_epsg_projection(code)).give_to(georeference);
  if (georeference.unit.empty())
    throw UsageError(cat(option("crs"), ' ', in_quotes(system),
                         " is no EPSG code in metres, feet or degrees that is known here; give its well-known text"));
  // The GeoTIFF keys are a header, the model type, the raster type PixelIsArea, and the EPSG code.
  using Keys = std::vector<std::uint16_t>;
  georeference.geo_keys = in_degrees ? Keys{1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 1, 2048, 0, 1, code}
                                     : Keys{1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, code};
  return georeference;
}

}  // namespace gridreach::detail
