// One run of a solution on one input, judged against the engine.
#pragma once

#include <string>
#include <vector>

#include "judge/comparison.hpp"
#include "judge/finder/solution.hpp"
#include "judge/problem.hpp"

namespace gridreach::judge {

/// What the trials of one search share.
struct Bench {
  const Problem& problem;
  const Solution& solution;
  double most_seconds;  ///< for each run
};

struct Trial {
  enum class Verdict : std::uint8_t { right, wrong, format_error, crash, too_slow, endless };

  Trial(const Bench& bench, Cases given);

  Cases cases;
  std::string input, expected;
  os::Run run;
  Verdict verdict = Verdict::right;
  Difference difference;  ///< set for a wrong answer or a format error
};

Index count_cells(const Cases& cases);

}  // namespace gridreach::judge
