// Splits a line of a table into fields, and parses their values.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/text/text.hpp"

namespace gridreach::detail {

/// A separator is either the character between the fields, or one of these two special values.
inline constexpr char by_spaces = ' ', by_digit = '\0';

/// A quoted field may hold line ends. The lines must be parts of one text, in order.
std::vector<Line> join_quoted_lines(std::span<const Line> lines);

/// Decides from the last lines, since the first lines may be titles.
char find_separator(std::span<const Line> lines);

/// The fields are trimmed, and their quotes are removed.
void split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields);

/// Returns NaN for an empty cell and for the usual missing-value markers, such as NA. Returns nothing for other text
/// that is not a number.
std::optional<double> field_value(std::string_view field);
inline bool is_text(std::string_view field) { return !field_value(field); }

/// Throws InputError if the field is an integer that `value` does not represent exactly.
void require_exact(const Input& input, const Line& line, std::string_view field, double value);

}  // namespace gridreach::detail
