// Compares a solution's output with the expected output, as a judge does.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/problem.hpp"

namespace gridreach::judge {

/// Splits text into lines, without the trailing white space and trailing blank lines that a judge ignores.
std::vector<std::string_view> judged_lines(std::string_view text);

/// Where two outputs first differ. All indices start at 0.
struct Difference {
  Pos at;                    ///< the line and the column
  Pos item;                  ///< the line, and the number or digit in it
  std::string format_error;  ///< describes the format error; empty if there is none

  /// The index of the case that contains the difference.
  [[nodiscard]] Index case_among(const Cases& cases) const { return std::min<Index>(at.row, std::ssize(cases) - 1); }
};

std::optional<Difference> first_difference(const Problem& problem, std::string_view expected, std::string_view output);

}  // namespace gridreach::judge
