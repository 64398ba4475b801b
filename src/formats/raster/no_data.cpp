#include "formats/raster/no_data.hpp"

#include <cfloat>
#include <cmath>
#include <limits>

#include "base/words.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

// The same test as in GDAL. It uses the tolerance of a float for every type, and it passes whenever the sum overflows.
template <class Real>
bool is_near(Real a, Real b) {
  return a == b || std::abs(a - b) < Real{FLT_EPSILON} * std::abs(a + b) * 2;
}

// Uses bisection to find the value closest to `far` that is_near() still accepts.
template <class Real>
Real last_near(Real no_data, Real far) {
  if (is_near(far, no_data)) return far;
  for (Real near = no_data;;) {
    const Real middle = near / 2 + far / 2;
    if (middle == near || middle == far) return near;
    (is_near(middle, no_data) ? near : far) = middle;
  }
}

template <class Real>
ValueSet values_near(Real no_data) {
  if (no_data == 0 || std::isinf(no_data)) return ValueSet({{no_data, no_data}});
  const Real limit = std::copysign(std::numeric_limits<Real>::max(), no_data);
  const bool overflows = std::isinf(no_data + no_data);
  const Real inner = last_near<Real>(no_data, 0);
  const Real outer = overflows ? limit : last_near<Real>(no_data, no_data + no_data / 1024);
  return ValueSet({{std::min(inner, outer), std::max(inner, outer)}});
}

}  // namespace

std::optional<Number> parse_no_data(const Input& input, std::string_view text) {
  std::string plain = lower_case(trim(text));
  if (plain.empty()) return std::nullopt;
  std::ranges::replace(plain, ',', '.');
  if (const std::optional<Number> number = to_exact_number(plain)) return number;
  // Old Windows programs write infinity and NaN like this.
  if (plain.ends_with("#inf")) return plain[0] == '-' ? -HUGE_VAL : HUGE_VAL;
  if (plain.ends_with("#qnan") || plain.ends_with("#ind")) return NAN;
  input.fail(cat("its NoData value ", in_quotes(text), " is not a number; set it with 'gdal_translate -a_nodata'"));
}

void refuse_mask_of_bands(const Input& input, std::string_view kind) {
  input.fail(cat("its ", kind, " masks cells by other bands, which is not read; store that mask with the band, as ",
                 "with 'gdal_translate -b 1 -mask mask'"));
}

ValueSet no_data_values(const std::optional<Number>& no_data, Sample sample) {
  if (!no_data || no_data->is_nan()) return {};
  if (sample == Sample::f32) return values_near(no_data->as<float>());
  if (sample > Sample::f32) return values_near(no_data->as<double>());
  const bool is_whole = no_data->floor() == no_data->ceil();
  const Number value = is_whole ? *no_data : Number(std::trunc(no_data->as<double>()));
  return ValueSet({{value, value}});
}

}  // namespace gridreach::detail
