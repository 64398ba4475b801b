#include "map/globe.hpp"
#include <algorithm>
#include <cmath>
#include <numbers>
#include "map/wkt.hpp"

namespace gridreach::detail {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

std::optional<Ellipsoid> ellipsoid_of(const Georeference& georeference, const WktNode& system) {
  constexpr std::uint16_t semi_major_key = 2057, semi_minor_key = 2058, inverse_flattening_key = 2059;
  std::optional<double> major = georeference.double_key(semi_major_key), inverse_flattening;
  if (major) {
    const double minor = georeference.double_key(semi_minor_key).value_or(*major);
    inverse_flattening =
        georeference.double_key(inverse_flattening_key).value_or(minor < *major ? *major / (*major - minor) : 0);
  } else if (const WktNode* found = system.find({"SPHEROID", "ELLIPSOID"})) {
    major = found->number(1);
    inverse_flattening = found->number(2);
  }
  if (!(major > 0) || !inverse_flattening) return std::nullopt;
  return Ellipsoid{*major, *inverse_flattening > 1 ? 1 / *inverse_flattening : 0};
}

// The node of well-known text that holds a projection's method and parameters, or null.
const WktNode* projection_in(const WktNode& system) {
  const WktNode* horizontal = system.horizontal_system();
  const WktNode* conversion = horizontal == nullptr ? nullptr : horizontal->child({"CONVERSION"});
  return conversion != nullptr ? conversion : horizontal;
}

std::string method_in(const WktNode* projection) {
  const WktNode* method = projection == nullptr ? nullptr : projection->child({"PROJECTION", "METHOD"});
  return method == nullptr ? "" : letters_and_digits(method->name());
}

struct Mercator {
  Ellipsoid ellipsoid{};
  double scale = 1, standard_parallel = 0, false_northing = 0;
};

// A file may give only the code. These are all the Mercator systems in the EPSG dataset.
std::optional<Mercator> mercator_of_code(int code) {
  constexpr Ellipsoid bessel{6377397.155, 1 / 299.1528128}, krassowsky{6378245, 1 / 298.3};
  const auto is_one_of = [&](std::initializer_list<int> codes) { return std::ranges::count(codes, code) > 0; };
  if (is_one_of({3349, 3395, 3832})) return Mercator{};
  if (is_one_of({2934, 3000, 3001, 3002, 5329, 5330, 5331, 21100, 25700})) return Mercator{bessel, 0.997, 0, 900000};
  if (is_one_of({3752, 3994})) return Mercator{.standard_parallel = code == 3994 ? -41.0 : 0.0};
  if (code == 3388) return Mercator{krassowsky, 1, 42};
  if (code == 5641) return Mercator{.standard_parallel = -2, .false_northing = 1e7};
  return std::nullopt;
}

Mercator mercator_in_keys(const Georeference& georeference) {
  constexpr std::uint16_t parallel_key = 3078, origin_key = 3081, northing_key = 3083, scale_key = 3092;
  const auto key = [&](std::uint16_t id, double otherwise) { return georeference.double_key(id).value_or(otherwise); };
  return {{}, key(scale_key, 1), key(parallel_key, key(origin_key, 0)), key(northing_key, 0)};
}

Mercator mercator_in_text(const WktNode& projection) {
  const auto parameter = [&](std::initializer_list<std::string_view> names, double otherwise) {
    for (const WktNode& one : projection.children) {
      if (one.is({"PARAMETER"}) && std::ranges::count(names, letters_and_digits(one.name())) > 0)
        return one.number(1).value_or(otherwise);
    }
    return otherwise;
  };
  return {{},
          parameter({"scalefactor", "scalefactoratnaturalorigin"}, 1),
          parameter({"standardparallel1", "latitudeof1ststandardparallel"}, parameter({"latitudeoforigin"}, 0)),
          parameter({"falsenorthing"}, 0)};
}

std::optional<Mercator> mercator_of(const Georeference& georeference, const WktNode& system) {
  constexpr std::uint16_t method_key = 3075, mercator_method = 7;
  if (georeference.is_web_mercator()) return Mercator{{.flattening = 0}};
  if (const auto known = mercator_of_code(georeference.epsg_code().value_or(0))) return known;
  const WktNode* projection = projection_in(system);
  const bool is_in_text = method_in(projection).starts_with("mercator");
  if (!is_in_text && georeference.short_key(method_key) != mercator_method) return std::nullopt;
  Mercator found = is_in_text ? mercator_in_text(*projection) : mercator_in_keys(georeference);
  found.ellipsoid = ellipsoid_of(georeference, system).value_or(Ellipsoid());
  return found;
}

}  // namespace

std::optional<Globe> Globe::under(const Georeference& georeference) {
  if (georeference.unit != "degree" && georeference.metres_per_unit() == 0) return std::nullopt;
  const WktNode system = parse_wkt(georeference.esri_text + georeference.geo_text);
  Globe globe;
  const Ellipsoid own = ellipsoid_of(georeference, system).value_or(Ellipsoid());
  const bool is_the_earth = std::abs(own.semi_major_axis / globe.ground_.semi_major_axis - 1) < 0.01;
  if (!is_the_earth || (georeference.per == Per::cell && georeference.unit == "degree")) globe.ground_ = own;
  globe.radians_per_unit_ = radians_per_degree;
  if (georeference.unit == "degree") return globe;

  const std::optional<Mercator> mercator = mercator_of(georeference, system);
  if (!mercator || !(mercator->scale > 0 && std::abs(mercator->standard_parallel) < 90)) return std::nullopt;
  const double parallel = mercator->standard_parallel * radians_per_degree;
  globe.is_mercator_ = true;
  globe.equator_ = mercator->false_northing;
  globe.eccentricity_ = std::sqrt(mercator->ellipsoid.eccentricity_squared());
  const double radius = mercator->ellipsoid.semi_major_axis * mercator->scale * std::cos(parallel) /
                        std::sqrt(1 - std::pow(globe.eccentricity_ * std::sin(parallel), 2));
  globe.radians_per_unit_ = georeference.metres_per_unit() / radius;
  return globe;
}

// Mercator's northing is the isometric latitude. Each round of the inversion gains two digits.
double Globe::latitude(double y) const {
  if (!is_mercator_) return std::clamp(y, -90.0, 90.0) * radians_per_degree;
  const double isometric = (y - equator_) * radians_per_unit_;
  double on_sphere = isometric;
  for (int round = 0; round < 8 && eccentricity_ > 0; ++round)
    on_sphere = isometric + eccentricity_ * std::atanh(eccentricity_ * std::tanh(on_sphere));
  return std::atan(std::sinh(on_sphere));
}

// Vincenty's inverse formula (1975). It is accurate to under a millimetre, except between nearly antipodal points.
double Globe::distance(Point from, Point to) const {
  const double f = ground_.flattening, semi_minor_axis = ground_.semi_major_axis * (1 - f);
  const auto reduced = [&](double y) { return std::atan2((1 - f) * std::sin(latitude(y)), std::cos(latitude(y))); };
  const double u1 = reduced(from.y), u2 = reduced(to.y);
  const double sines = std::sin(u1) * std::sin(u2), cosines = std::cos(u1) * std::cos(u2);
  const double apart = std::remainder(longitudes(to.x - from.x), 2 * std::numbers::pi);
  double lambda = apart, sigma = 0, sin_sigma = 0, cos_sigma = 0, cos2_alpha = 0, cos_middle = 0;
  for (int round = 0; round < 100; ++round) {
    const double versine = 2 * std::pow(std::sin(lambda / 2), 2);  // 1 - cos, without cancellation
    sin_sigma = std::hypot(std::cos(u2) * std::sin(lambda), std::sin(u2 - u1) + std::sin(u1) * std::cos(u2) * versine);
    if (sin_sigma == 0) return 0;
    cos_sigma = sines + cosines * std::cos(lambda);
    sigma = std::atan2(sin_sigma, cos_sigma);
    const double sin_alpha = cosines * std::sin(lambda) / sin_sigma;
    cos2_alpha = 1 - sin_alpha * sin_alpha;
    cos_middle = cos2_alpha > 0 ? cos_sigma - 2 * sines / cos2_alpha : 0;
    const double c = f / 16 * cos2_alpha * (4 + f * (4 - 3 * cos2_alpha));
    const double arc = sigma + c * sin_sigma * (cos_middle + c * cos_sigma * (2 * cos_middle * cos_middle - 1));
    const double next = apart + (1 - c) * f * sin_alpha * arc;
    if (std::abs(next - lambda) <= 1e-15 * std::abs(next)) break;
    lambda = next;
  }
  const double u_squared = cos2_alpha * ground_.eccentricity_squared() / ((1 - f) * (1 - f));
  const double a = 1 + u_squared / 16384 * (4096 + u_squared * (-768 + u_squared * (320 - 175 * u_squared)));
  const double b = u_squared / 1024 * (256 + u_squared * (-128 + u_squared * (74 - 47 * u_squared)));
  const double middle2 = cos_middle * cos_middle;
  const double third_order = b / 6 * cos_middle * (4 * sin_sigma * sin_sigma - 3) * (4 * middle2 - 3);
  return semi_minor_axis * a *
         (sigma - b * sin_sigma * (cos_middle + b / 4 * (cos_sigma * (2 * middle2 - 1) - third_order)));
}

// Integrates over the latitudes, by four-point Gaussian quadrature.
double Globe::area(double y, double width, double height) const {
  constexpr std::array<std::array<double, 2>, 4> points_and_weights{{{-0.8611363115940526, 0.3478548451374538},
                                                                     {-0.3399810435848563, 0.6521451548625461},
                                                                     {0.3399810435848563, 0.6521451548625461},
                                                                     {0.8611363115940526, 0.3478548451374538}}};
  const double low = latitude(y - height / 2), half = (latitude(y + height / 2) - low) / 2;
  const double e2 = ground_.eccentricity_squared();
  double sum = 0;
  for (const auto& [point, weight] : points_and_weights) {
    const double here = low + half * (1 + point);
    sum += weight * std::cos(here) / std::pow(1 - e2 * std::pow(std::sin(here), 2), 2);
  }
  return ground_.semi_major_axis * ground_.semi_major_axis * (1 - e2) * longitudes(width) * half * sum;
}

std::optional<Globe> globe_of(const std::optional<Georeference>& georeference) {
  return georeference && georeference->per != Per::cell ? Globe::under(*georeference) : std::nullopt;
}

bool stretches_toward_poles(const Georeference& georeference) {
  constexpr std::uint16_t method_key = 3075;
  const auto methods = {17, 20};
  const auto codes = {4087, 4088, 32662, 32663};
  const auto names = {"equirectangular", "equidistantcyl", "platecarree", "miller"};
  const WktNode system = parse_wkt(georeference.esri_text + georeference.geo_text);
  const std::string method = method_in(projection_in(system));
  return std::ranges::count(methods, georeference.short_key(method_key).value_or(0)) > 0 ||
         std::ranges::count(codes, georeference.epsg_code().value_or(0)) > 0 ||
         std::ranges::any_of(names, [&](const char* name) { return method.starts_with(name); });
}

}  // namespace gridreach::detail
