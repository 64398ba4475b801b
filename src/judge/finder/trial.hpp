// One run of a solution on one input, judged against the engine.
#pragma once

#include <string>
#include <vector>

#include "judge/problem.hpp"
#include "os/process.hpp"

namespace gridreach::judge {

struct Trial {
  enum class Verdict : std::uint8_t { right, wrong, crash, too_slow, endless };

  Trial(const Problem& problem, const std::string& command, Cases given, double most_seconds);

  Cases cases;
  std::string input, expected;
  os::Run run;
  Verdict verdict = Verdict::right;
  Pos difference;  ///< the line and column, from 0, at which a wrong output first differs

  /// The case that holds the difference.
  [[nodiscard]] Index failing_case() const { return std::min(difference.row, std::ssize(cases) - 1); }
};

/// Without the white space that ends a line or the text, which a judge passes over.
std::vector<std::string_view> judged_lines(std::string_view text);

Index count_cells(const Cases& cases);

}  // namespace gridreach::judge
