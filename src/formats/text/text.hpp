// Reads text with any line endings as lines of UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/input.hpp"
#include "formats/text/characters.hpp"
#include "formats/text/numerals.hpp"
#include "gridreach/map.hpp"

namespace gridreach::detail {

/// The whole input as UTF-8 with "\n" line ends, from UTF-8, or from UTF-16 that has a byte order mark. Bytes that are
/// not valid UTF-8 are kept, and the format's reader decides what to do with them.
std::string read_text(const Input& input);

struct Line {
  Index number;           ///< from 1
  std::string_view text;  ///< without the white space at its end
  std::string_view untrimmed;
};

/// The lines from the first that is not blank to the last.
std::vector<Line> split_lines(std::string_view text);

/// The parts between runs of spaces and tabs.
std::vector<std::string_view> split_words(std::string_view text);
/// The parts between separators, trimmed; some may be empty.
std::vector<std::string_view> split_at(std::string_view text, char separator);

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

/// The length of the line in characters.
Index width(const Line& line);
/// The column at which a part of the line's text starts, counted in characters from 1.
Index column_of(const Line& line, std::string_view part);
/// "line 3, column 7".
std::string place(const Line& line, std::string_view part);

}  // namespace gridreach::detail
