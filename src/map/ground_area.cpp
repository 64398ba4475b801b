#include "map/ground_area.hpp"

#include <algorithm>
#include <numbers>

#include "base/notify.hpp"
#include "map/wkt.hpp"

namespace gridreach::detail {
namespace {

constexpr double units_per_square_metre = 0x1p60, radians_per_degree = std::numbers::pi / 180;
constexpr double web_mercator_radius = 6378137;

struct Ellipsoid {
  double semi_major_axis, inverse_flattening;  // inverse_flattening is 0 for a sphere
};

// As in SPHEROID["Mars",3396190,169.89].
std::optional<Ellipsoid> ellipsoid_in_text(const std::string& text) {
  const WktNode system = parse_wkt(text);
  const WktNode* found = system.find({"SPHEROID", "ELLIPSOID"});
  if (found == nullptr || !found->number(1) || !found->number(2)) return std::nullopt;
  return Ellipsoid{*found->number(1), *found->number(2)};
}

std::optional<Ellipsoid> ellipsoid_of(const Georeference& georeference) {
  constexpr std::uint16_t semi_major_key = 2057, semi_minor_key = 2058, inverse_flattening_key = 2059;
  const std::optional<double> major = georeference.double_key(semi_major_key);
  if (!major) return ellipsoid_in_text(georeference.esri_text + georeference.geo_text);
  const double minor = georeference.double_key(semi_minor_key).value_or(*major);
  return Ellipsoid{
      *major, georeference.double_key(inverse_flattening_key).value_or(minor < *major ? *major / (*major - minor) : 0)};
}

// This happens if a map in metres is wrongly labelled as being in degrees.
bool is_past_a_pole(const Georeference& georeference) {
  return georeference.unit == "degree" && std::abs(georeference.centre({0, 0}).y) > 90.001;
}

}  // namespace

bool stretches_toward_poles(const Georeference& georeference) {
  constexpr std::uint16_t method_key = 3075;
  const auto methods = {7, 17, 20};  // Mercator, equirectangular and Miller
  const auto codes = {3388, 3395, 3832, 3994, 4087, 4088, 5641, 32662, 32663};
  const auto names = {"\"Mercator",        "\"Equirectangular", "\"Equidistant_Cyl",
                      "\"Equidistant Cyl", "\"Plate_Carree",    "\"Miller"};
  const std::string text = georeference.esri_text + georeference.geo_text;
  return std::ranges::count(methods, georeference.short_key(method_key).value_or(0)) > 0 ||
         std::ranges::count(codes, georeference.epsg_code().value_or(0)) > 0 ||
         std::ranges::any_of(names, [&](const char* name) { return text.find(name) != std::string::npos; });
}

GroundArea::GroundArea(const Georeference& georeference)
    : transform_(georeference.transform), cell_area_(georeference.cell_area()), unit_area_(NAN) {
  if (georeference.unit == "m") unit_area_ = 1;
  if (georeference.unit == "ft") unit_area_ = 0.3048 * 0.3048;
  if (stretches_toward_poles(georeference)) unit_area_ = NAN;
  if (georeference.is_web_mercator()) kind_ = Kind::web_mercator;
  if (georeference.unit != "degree" || is_past_a_pole(georeference)) return;
  kind_ = Kind::degrees;
  const std::optional<Ellipsoid> own = ellipsoid_of(georeference);
  if (!own || !(own->semi_major_axis > 0)) return;
  semi_major_axis_ = own->semi_major_axis;
  flattening_ = own->inverse_flattening > 1 ? 1 / own->inverse_flattening : 0;
}

double GroundArea::latitude(double y) const {
  if (kind_ == Kind::degrees) return std::clamp(y, -90.0, 90.0) * radians_per_degree;
  return std::atan(std::sinh(y / web_mercator_radius));
}

// Integrates the ellipsoid's area over the cell's latitudes, by four-point Gaussian quadrature. A rotated cell is
// approximated by the axis-aligned cell of equal area whose latitudes have the same mean and variance.
GroundArea::Sum GroundArea::of_cell(Pos at) const {
  constexpr std::array<std::array<double, 2>, 4> points_and_weights{{{-0.8611363115940526, 0.3478548451374538},
                                                                     {-0.3399810435848563, 0.6521451548625461},
                                                                     {0.3399810435848563, 0.6521451548625461},
                                                                     {0.8611363115940526, 0.3478548451374538}}};
  const auto& t = transform_;
  const double y = t[3] + t[4] * (static_cast<double>(at.col) + 0.5) + t[5] * (static_cast<double>(at.row) + 0.5);
  const double height = std::hypot(t[4], t[5]);
  const double low = latitude(y - height / 2), half = (latitude(y + height / 2) - low) / 2;
  const double longitudes =
      cell_area_ / height * (kind_ == Kind::degrees ? radians_per_degree : 1 / web_mercator_radius);
  const double eccentricity_squared = flattening_ * (2 - flattening_);
  double sum = 0;
  for (const auto& [point, weight] : points_and_weights) {
    const double here = low + half * (1 + point);
    sum += weight * std::cos(here) / std::pow(1 - eccentricity_squared * std::pow(std::sin(here), 2), 2);
  }
  const double area = semi_major_axis_ * semi_major_axis_ * (1 - eccentricity_squared) * longitudes * half * sum;
  return area > 0 ? static_cast<Sum>(std::min(area * units_per_square_metre, 0x1p120)) : 0;
}

double GroundArea::square_metres(Index cells, Sum sum) const {
  return varies() ? static_cast<double>(sum) / units_per_square_metre
                  : static_cast<double>(cells) * cell_area_ * unit_area_;
}

void warn_of_ground_area(const Georeference& georeference, const std::string& about) {
  if (GroundArea(georeference).varies()) return;
  if (georeference.unit.empty()) {
    warn(about + "the unit of its coordinates is not known, so the table's area_m2 is empty; area is in that unit");
  } else if (is_past_a_pole(georeference)) {
    warn(
        about +
        "its system is in degrees, but it lies past a pole, so the table's area_m2 is empty; is that its real system?");
  } else if (stretches_toward_poles(georeference)) {
    warn(about +
         "its projection distorts areas toward the poles, so the table's area_m2 is empty; "
         "reproject it to degrees or to an equal-area system");
  }
}

}  // namespace gridreach::detail
