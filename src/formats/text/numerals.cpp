#include "formats/text/numerals.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

namespace gridreach::detail {
namespace {

std::string_view without_plus(std::string_view text) {
  return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

template <class Result>
bool took_all(const Result& result, std::string_view text) {
  return result.ec == std::errc() && result.ptr == text.data() + text.size();
}

template <class Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  text = without_plus(text);
  Integer number = 0;
  if (!took_all(std::from_chars(text.data(), text.data() + text.size(), number), text)) return std::nullopt;
  return number;
}

// fast_float 3 parses 1e999 as infinity and 1e-999 as 0, with no error. That 0 would turn an open cell into a wall.
bool is_out_of_range(double number, std::string_view text) {
  if (number != 0 && !std::isinf(number)) return false;
  for (const char letter : text) {
    if (letter == 'e' || letter == 'E') break;
    if (letter >= '1' && letter <= '9') return true;
  }
  return false;
}

}  // namespace

std::optional<double> to_number(std::string_view text) {
  text = without_plus(text);
  double number = 0;
  if (!took_all(fast_float::from_chars(text.data(), text.data() + text.size(), number), text)) return std::nullopt;
  return is_out_of_range(number, text) ? std::nullopt : std::optional(number);
}

std::optional<Index> to_integer(std::string_view text) { return parse_integer<Index>(text); }

std::optional<Number> to_exact_number(std::string_view text) {
  if (const auto integer = to_integer(text)) return *integer;
  if (const auto large = parse_integer<std::uint64_t>(text)) return *large;
  return to_number(text);
}

}  // namespace gridreach::detail
