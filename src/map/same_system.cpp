#include "map/same_system.hpp"
#include "map/wkt.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>

namespace gridreach::detail {
namespace {

std::string without_white_space(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
  return text;
}

// EPSG's "WGS 84 / UTM zone 33N" and ESRI's "WGS_1984_UTM_Zone_33N" both give "wgs84utmzone33n".
std::string plain_system_name(std::string_view name) {
  std::string plain = letters_and_digits(name);
  if (plain.starts_with("gcs")) plain.erase(0, 3);
  if (const std::size_t year = plain.find("19"); year < 6) plain.erase(year, 2);
  return plain;
}

// Well-known text begins with the name, and so does a GeoTIFF's citation.
std::string name_of_system(const Georeference& georeference) {
  if (georeference.esri_text.empty() || georeference.esri_text.starts_with("EPSG:")) {
    if (!georeference.geo_text.empty())
      return plain_system_name(georeference.geo_text.substr(0, georeference.geo_text.find('|')));
    const int code = georeference.epsg_code().value_or(0), zone = code % 100;
    if (code == 4326) return "wgs84";
    const bool is_utm = (code / 100 == 326 || code / 100 == 327) && zone >= 1 && zone <= 60;
    return is_utm ? "wgs84utmzone" + std::to_string(zone) + (code / 100 == 326 ? 'n' : 's') : "";
  }
  return plain_system_name(parse_wkt(georeference.esri_text).name());
}

}  // namespace

bool has_crs(const Georeference& georeference) {
  return !georeference.geo_keys.empty() || !georeference.esri_text.empty();
}

bool have_same_crs(const Georeference& one, const Georeference& other) {
  if (one.epsg_code() && other.epsg_code()) return one.epsg_code() == other.epsg_code();
  if (one.epsg_code() || other.epsg_code()) {
    if (const std::string name = name_of_system(one); !name.empty() && name == name_of_system(other)) return true;
  }
  // A GeoTIFF that was converted from an ASCII grid contains that grid's WKT in its citation text.
  const auto holds_text_of = [](const Georeference& whole, const Georeference& part) {
    const std::string text = without_white_space(part.esri_text);
    return !text.empty() && (without_white_space(whole.esri_text) == text ||
                             without_white_space(whole.geo_text).find(text) != std::string::npos);
  };
  if (!one.esri_text.empty() || !other.esri_text.empty()) return holds_text_of(one, other) || holds_text_of(other, one);
  return one.geo_keys == other.geo_keys && one.geo_doubles == other.geo_doubles;
}

}  // namespace gridreach::detail
