// Unicode, through utfcpp. Text is UTF-8 throughout, and may hold bytes that are not valid in it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridreach::detail {

/// Nothing if it is not valid UTF-16.
std::optional<std::string> from_utf16(std::string_view bytes, bool big_endian);

/// Removes and returns the first character, of one to four bytes; an invalid byte is a character of its own.
std::string_view take_character(std::string_view& text);
/// "'x'", "a tab", "the byte 0xFF, which is not UTF-8".
std::string describe_character(std::string_view character);

bool is_utf8(std::string_view text);

/// Escapes control characters and invalid bytes, so that the text is safe to print on a terminal.
std::string printable(std::string_view text);

}  // namespace gridreach::detail
