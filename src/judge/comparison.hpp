// Holds someone's output against the right one, as a judge does.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/problem.hpp"

namespace gridreach::judge {

/// Without the white space that ends a line or the text, which a judge passes over.
std::vector<std::string_view> judged_lines(std::string_view text);

/// Where two outputs first differ. All count from 0.
struct Difference {
  Pos at;                    ///< the line and the column
  Pos item;                  ///< the line, and the number or digit in it
  std::string format_error;  ///< if its form is wrong, whatever its numbers are: how, in a sentence

  /// Which of an input's cases holds it.
  [[nodiscard]] Index case_among(const Cases& cases) const { return std::min<Index>(at.row, std::ssize(cases) - 1); }
};

std::optional<Difference> first_difference(const Problem& problem, std::string_view expected, std::string_view output);

}  // namespace gridreach::judge
