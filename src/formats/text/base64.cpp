#include "formats/text/base64.hpp"

#include <array>

#include "formats/text/text.hpp"

namespace gridreach::detail {

std::size_t decode_base64(std::string_view text, std::string& bytes) {
  std::array<int, 256> values{};
  values.fill(-1);
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (std::size_t i = 0; i < digits.size(); ++i) values[static_cast<unsigned char>(digits[i])] = static_cast<int>(i);
  unsigned bits = 0, count = 0;
  for (const char& digit : text) {
    if (is_blank(digit) || digit == '\n' || digit == '=') continue;
    const int value = values[static_cast<unsigned char>(digit)];
    if (value < 0) return static_cast<std::size_t>(&digit - text.data());
    bits = bits << 6 | static_cast<unsigned>(value);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return std::string_view::npos;
}

}  // namespace gridreach::detail
