#include "formats/text/table_fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/words.hpp"

namespace gridreach::detail {

namespace {

// A quote opens a quoted field only at the start of a field. So 5" in a title does not open one.
bool ends_in_quotes(std::string_view line, bool quoted) {
  for (std::size_t at = line.find('"'); at != std::string_view::npos; at = line.find('"', at + 1)) {
    const bool starts_field = at == 0 || std::string_view(",;\t |\"").find(line[at - 1]) != std::string_view::npos;
    if (quoted || starts_field) quoted = !quoted;
  }
  return quoted;
}

}  // namespace

std::vector<Line> join_quoted_lines(std::span<const Line> lines) {
  constexpr std::size_t most_lines_in_a_field = 20;
  std::vector<Line> joined;
  for (std::size_t first = 0; first < lines.size(); ++first) {
    std::size_t last = first;
    bool quoted = ends_in_quotes(lines[first].text, false);
    while (quoted && last + 1 < std::min(lines.size(), first + most_lines_in_a_field))
      quoted = ends_in_quotes(lines[++last].text, true);
    Line& line = joined.emplace_back(lines[first]);
    if (quoted || last == first) continue;  // an unclosed quote affects only its own line
    line.text = {line.text.begin(), lines[last].text.end()};
    line.untrimmed = {line.untrimmed.begin(), lines[last].untrimmed.end()};
    first = last;
  }
  return joined;
}

char find_separator(std::span<const Line> lines) {
  const std::string first = lower_case(lines.front().text);
  if (first.size() == 5 && first.starts_with("sep=")) return first[4];  // Excel's hint

  // The separator that splits the lines into the most numbers wins. In a tie, the earlier one wins.
  const std::span<const Line> sample = lines.last(std::min<std::size_t>(lines.size(), 32));
  std::vector<std::string_view> fields;
  const auto score = [&](char separator) {
    Index points = 0;
    for (const Line& line : sample) {
      const std::string_view text = line.untrimmed.substr(0, 4096);
      split_fields(text, separator, fields);
      std::erase(fields, "");
      const auto numbers = std::ranges::count_if(fields, [](auto field) { return field_value(field).has_value(); });
      const bool cuts = separator == by_spaces ? fields.size() > 1 : trim(text).find(separator) != std::string::npos;
      // Splitting "0,5 1,5" at its commas leaves two numbers in one field, which shows that they are decimal commas.
      const auto two_numbers = [](std::string_view field) {
        const std::vector<std::string_view> words = split_words(field);
        return words.size() == 2 && to_number(words[0]) && to_number(words[1]);
      };
      if (cuts && numbers > 0 && (separator != ',' || std::ranges::none_of(fields, two_numbers)))
        points += std::max<Index>(0, 2 * numbers - std::ssize(fields) + (separator == by_spaces ? 0 : 1));
    }
    return points;
  };
  // If semicolons separate the fields, a comma is a decimal mark. So semicolons win even with a lower score.
  if (score(';') > 0) return ';';
  const auto separators = {'\t', ',', by_spaces, '|'};
  const char best = *std::ranges::max_element(separators, {}, score);
  if (score(best) > 0) return best;
  const auto digits_only = [](const Line& line) { return std::ranges::all_of(trim(line.text), is_digit); };
  const auto one_number = [&](const Line& line) {
    split_fields(line.text, ';', fields);
    return !digits_only(line) && fields.size() == 1 && field_value(fields[0]);
  };
  return std::ranges::any_of(sample, one_number) ? ';' : by_digit;
}

void split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields) {
  fields.clear();
  if (separator == by_digit) {
    for (line = trim(line); !line.empty();) fields.push_back(take_character(line));
    return;
  }
  const auto separates = [&](char c) { return c == separator || (separator == by_spaces && is_blank(c)); };
  for (std::size_t start = 0; start <= line.size();) {
    std::size_t end = start;
    for (bool quoted = false; end < line.size() && (quoted || !separates(line[end])); ++end) quoted ^= line[end] == '"';
    std::string_view field = trim(line.substr(start, end - start));
    if (!field.empty() || separator != by_spaces) {
      if (field.size() >= 2 && field.front() == field.back() && (field[0] == '"' || field[0] == '\'')) {
        field = trim(field.substr(1, field.size() - 2));
      }
      fields.push_back(field);
    }
    start = end + 1;
  }
}

std::optional<double> field_value(std::string_view field) {
  if (field.size() == 1 && is_digit(field[0])) return field[0] - '0';
  if (field.empty()) return NAN;
  if (const auto number = to_number(field)) return number;
  if (field.front() == ',' || field.back() == ',') return std::nullopt;
  std::string text = lower_case(field);
  constexpr std::array<std::string_view, 5> missing{"na", "n/a", "#n/a", "null", "none"};
  if (std::ranges::find(missing, text) != missing.end()) return NAN;
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  if (text.starts_with("\u2212")) text.replace(0, 3, "-");
  std::ranges::replace(text, ',', '.');
  return to_number(text);
}

void require_exact(const Input& input, const Line& line, std::string_view field, double value) {
  if (!(std::abs(value) >= 0x1p53) || to_exact_number(field).value_or(value) == Number(value)) return;
  input.fail(cat(place(line, field), ": ", field,
                 " has more digits than a number in a text file keeps; save the map as .npy or TIFF"));
}

}  // namespace gridreach::detail
