// The cells of a line of numbers, however they are separated and spelled.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/text/text.hpp"

namespace gridreach::detail {

/// A character between cells, or one of these.
inline constexpr char by_spaces = ' ', by_digit = '\0';

/// A quoted field may hold line ends. The lines must be parts of one text, in order.
std::vector<Line> join_quoted_lines(std::span<const Line> lines);

/// Judged from the last lines, since the first may be titles.
char find_separator(std::span<const Line> lines);

/// Trimmed, and without their quotes.
void split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields);

/// NaN for an empty cell and for the usual marks of a missing value; nothing for other text.
std::optional<double> field_value(std::string_view field);
inline bool is_text(std::string_view field) { return !field_value(field); }

/// Throws InputError if the field is a whole number that `value` does not hold to its last digit.
void require_exact(const Input& input, const Line& line, std::string_view field, double value);

}  // namespace gridreach::detail
