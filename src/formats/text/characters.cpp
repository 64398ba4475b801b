#include "formats/text/characters.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "base/words.hpp"

namespace gridreach::detail {
namespace {

std::string hexadecimal(char byte) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  return {digits[(byte >> 4) & 15], digits[byte & 15]};
}

// The character must be valid UTF-8.
bool is_control(std::string_view character) {
  const char32_t code = utf8::unchecked::peek_next(character.begin());
  return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

}  // namespace

std::optional<std::string> from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto first = static_cast<unsigned char>(bytes[2 * i]);
    const auto second = static_cast<unsigned char>(bytes[2 * i + 1]);
    units[i] = static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    return std::nullopt;
  }
}

std::string_view take_character(std::string_view& text) {
  std::string_view::iterator end = text.begin() + 1;
  if ((text[0] & 0x80) != 0) {  // most characters are ASCII, which needs no decoding
    const std::string_view longest = text.substr(0, 4);
    if (utf8::find_invalid(longest.begin(), longest.end()) != longest.begin()) {
      end = text.begin();
      utf8::unchecked::next(end);
    }
  }
  const std::string_view character = text.substr(0, end - text.begin());
  text.remove_prefix(character.size());
  return character;
}

std::string describe_character(std::string_view character) {
  if (character == "\t") return "a tab";
  if (character == " ") return "a space";
  if (!is_utf8(character)) return cat("the byte 0x", hexadecimal(character[0]), ", which is not UTF-8");
  if (character[0] == '\0') return "a zero byte, as UTF-16 has (save the text as UTF-8)";
  if (is_control(character)) return "the control character 0x" + hexadecimal(character.back());
  return in_quotes(character);
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const bool unsafe = !is_utf8(character) || is_control(character);
    safe += unsafe ? "\\x" + hexadecimal(character.back()) : std::string(character);
  }
  return safe;
}

}  // namespace gridreach::detail
