#include "formats/text/thousands.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace gridreach::detail {
namespace {

// Whether the character at `mark` could be a thousands separator: true for "1,000" and "-25.500", false for "0,125".
bool is_like_thousands(std::string_view cell, std::size_t mark) {
  const std::size_t first = cell[0] == '-' || cell[0] == '+' ? 1 : 0;
  return mark + 4 == cell.size() && mark > first && mark - first <= 3 && cell[first] != '0' &&
         std::ranges::all_of(cell.substr(mark + 1), is_digit);
}

}  // namespace

void ThousandsSeparatorCheck::look_at(const Line& line, std::string_view cell, bool after_comma) {
  const auto note = [&](Suspect& suspect) {
    if (suspect.line == nullptr) suspect = {&line, cell};
  };
  if (after_comma && cell.size() == 3 && cell[0] == '0' && std::ranges::all_of(cell, is_digit)) note(split_at_comma_);
  const auto mark =
      static_cast<std::size_t>(std::ranges::find_if(cell, [](char c) { return c == ',' || c == '.'; }) - cell.begin());
  if (mark == cell.size()) return;
  if (is_like_thousands(cell, mark)) {
    note(cell[mark] == ',' ? with_comma_ : with_point_);
  } else {
    (cell[mark] == ',' ? has_decimal_comma_ : has_decimal_point_) = true;
  }
}

void ThousandsSeparatorCheck::review(const Input& input, bool separated_by_semicolons) const {
  const auto refuse = [&](const Suspect& suspect, const char* ambiguity) {
    if (suspect.line == nullptr) return;
    input.fail(cat(place(*suspect.line, suspect.text), ": ", in_quotes(suspect.text), ambiguity,
                   "; save the numbers with no thousands separator, and with more or fewer than 3 decimal places"));
  };
  constexpr const char* either = " may have a thousands separator or a decimal mark";
  if (!has_decimal_comma_ || has_decimal_point_) refuse(with_comma_, either);
  if (!has_decimal_point_ && (has_decimal_comma_ || (separated_by_semicolons && has_short_cell_)))
    refuse(with_point_, either);
  if (has_short_cell_) refuse(split_at_comma_, " may be a cell, or the end of a number that has a thousands separator");
}

}  // namespace gridreach::detail
