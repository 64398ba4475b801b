#include "map/words.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "gridreach/answer.hpp"

namespace gridreach {

std::string to_string(UInt128 value) {
  std::string digits;
  do {
    digits += static_cast<char>('0' + static_cast<int>(value % 10));
    value /= 10;
  } while (value != 0);
  std::ranges::reverse(digits);
  return digits;
}

namespace detail {

void append(std::string& text, double number) {
  std::array<char, 48> digits{};
  const bool ordinary = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e16);
  const auto format = ordinary ? std::chars_format::fixed : std::chars_format::scientific;
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr);
}

std::string counted(Index count, std::string_view noun) { return cat(count, ' ', noun, count == 1 ? "" : "s"); }

std::string in_quotes(std::string_view text) {
  std::size_t shown = 60;
  if (text.size() <= shown) return cat('\'', text, '\'');
  while (shown > 0 && (text[shown] & 0xC0) == 0x80) --shown;  // not in the middle of a character
  return cat('\'', text.substr(0, shown), "...'");
}

Index listed_count(Index top) {
  if (top < 0) throw UsageError(cat("top is how many to list, so it cannot be ", top));
  return top;
}

std::string byte_size(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return cat(std::round(bytes * 10) / 10, ' ', units[unit]);
}

}  // namespace detail
}  // namespace gridreach
