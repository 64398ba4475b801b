#include "formats/text/drawing_checks.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/words.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {
namespace {

bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

bool has_space(std::string_view text) {
  return text.find(' ') != std::string_view::npos || text.find("\u00A0") != std::string_view::npos;
}

bool has_inner_spaces(const Source& source) {
  return std::ranges::any_of(source.lines, [](const Line& line) { return has_space(trim(line.text)); });
}

bool has_border_of_one_letter(std::span<const Line> lines) {
  const char letter = trim(lines.front().text)[0];
  const auto is_all_that = [&](const Line& line) {
    return trim(line.text).find_first_not_of(letter) == std::string::npos;
  };
  const auto ends_in_that = [&](const Line& line) {
    return trim(line.text).starts_with(letter) && line.text.ends_with(letter);
  };
  return is_letter(letter) && is_all_that(lines.front()) && is_all_that(lines.back()) &&
         std::ranges::all_of(lines, ends_in_that);
}

// Its letters would be keys and doors, in a row that the walls below it do not close.
void refuse_title(const Source& source) {
  if (source.lines.size() < 2) return;
  const std::string_view first = trim(source.lines[0].text), second = trim(source.lines[1].text);
  const auto is_of_words = [](char c) {
    return is_letter(c) || is_digit(c) || c == ' ' || c == '_' || c == '-' || c == ':';
  };
  const bool has_a_word = !std::ranges::search_n(first, 3, true, {}, is_letter).empty();
  if (has_a_word && std::ranges::all_of(first, is_of_words) && second.starts_with('#') && second.ends_with('#'))
    source.input.fail(cat("line ", source.lines[0].number,
                          " looks like a title, and its letters would be keys and doors; delete it"));
}

}  // namespace

void refuse_sokoban(const Source& source) {
  bool has_inner_spaces = false;
  Index boxes = 0, targets = 0;
  for (const Line& line : source.lines) {
    if (line.text.starts_with(';')) continue;  // a title in a pack of levels
    if (std::ranges::any_of(line.text, [](char c) { return c == '!' || is_letter(c); })) return;
    if (std::ranges::all_of(line.text, [](char c) { return is_digit(c) || c == ' '; })) continue;  // a title or a size
    has_inner_spaces |= has_space(trim(line.text));
    boxes += std::ranges::count(line.text, '$');
    targets += std::ranges::count(line.text, '.') + std::ranges::count(line.text, '+');
  }
  if (!has_inner_spaces || boxes == 0 || boxes != targets) return;
  source.input.fail(cat("this looks like a Sokoban level, with a target (.) for each box ($), so give ",
                        option("format", "sokoban"),
                        "; if $ is an item, draw all of the floor with . or all of it with spaces"));
}

void refuse_other_alphabets(const Source& source) {
  refuse_sokoban(source);
  refuse_title(source);
  if (!has_border_of_one_letter(source.lines)) return;
  source.input.fail(cat("its whole border is the letter ", trim(source.lines[0].text)[0],
                        ", which would be a key or a door; draw walls as #, or say what the letters mean with ",
                        option("legend")));
}

Cell end_of_short_rows(const Source& source) {
  if (source.options.unknown != Cell::void_) return Cell::void_;
  const auto has_a_space = [](const Line& line) { return has_space(line.text); };
  const bool has_dots = source.text.find('.') != std::string::npos;
  return (has_dots ? has_inner_spaces(source) : std::ranges::any_of(source.lines, has_a_space)) ? Cell::open
                                                                                                : Cell::void_;
}

void refuse_open_gaps(const Source& source, const Map& map) {
  if (source.options.unknown != Cell::void_) return;
  for (Index row = 0; row < map.rows(); ++row) {
    const Line& line = source.lines[row];
    for (Pos gap{row, width(line)}; gap.col < map.cols(); ++gap.col) {
      for (int side = 0; side < 4; ++side) {
        if (!terrain_of(map).is_open(beside(gap, side))) continue;
        source.input.fail(cat("line ", line.number, " is short, with ", counted(width(line), "cell"), " of ",
                              map.cols(), ", and the open cell ", beside(gap, side), " touches the gap; fill the line ",
                              "with . or #, or say what the gap is with ", option("unknown", "wall"), " or ",
                              option("unknown", "open")));
      }
    }
  }
}

}  // namespace gridreach::detail
