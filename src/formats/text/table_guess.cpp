#include <algorithm>
#include <span>

#include "formats/text/characters.hpp"
#include "formats/text/numerals.hpp"
#include "formats/text/table.hpp"

namespace gridreach::detail {

bool looks_like_table(const Source& source) {
  if (source.drawn_by_legend) return false;
  const std::string extension = source.input.extension();
  if ((extension == ".csv" || extension == ".tsv") && source.text.find_first_of(",;\t") != std::string::npos)
    return true;
  const std::span lines(source.lines);
  // Digits and separators have no meaning in a text map. Letters and decimal points are weak evidence, since tables
  // have them too.
  Index numeric_lines = 0;
  Index drawn_lines = 0;
  const auto is_truth = [](std::string_view word) { return lower_case(word) == "true" || lower_case(word) == "false"; };
  if (std::ranges::all_of(split_words(lines.back().text), is_truth)) return true;
  for (const Line& line : lines.last(std::min<std::size_t>(lines.size(), 64))) {
    const std::string_view text = line.text.substr(0, 4096);
    Index numeric = 0;
    Index drawn = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const bool in_number = i > 0 && is_digit(text[i - 1]);
      if (is_digit(text[i]) || text[i] == ',' || text[i] == ';' || text[i] == '\t') ++numeric;
      if (std::string_view("#*@!$\xE2").find(text[i]) != std::string_view::npos || (text[i] == '.' && !in_number))
        ++drawn;
    }
    if (numeric > drawn) ++numeric_lines;
    if (drawn > 0 && drawn >= numeric) ++drawn_lines;
  }
  return numeric_lines > drawn_lines;
}

}  // namespace gridreach::detail
