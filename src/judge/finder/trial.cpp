#include "judge/finder/trial.hpp"

#include <algorithm>
#include <stdexcept>

#include "judge/cases.hpp"

namespace gridreach::judge {

Index count_cells(const Cases& cases) {
  Index cells = 0;
  for (const Case& one : cases) cells += std::ssize(one.cells);
  return cells;
}

Trial::Trial(const Bench& bench, Cases given)
    : cases(std::move(given)),
      input(input_text(bench.problem, cases)),
      expected(solve(bench.problem, {input, "a generated input"})) {
  if (!within_limits(bench.problem, cases))
    throw std::logic_error("a generated input breaks the judge's limits; please report this");
  run = bench.solution.run(input, bench.most_seconds, (1 << 20) + 4 * expected.size());
  if (run.end == os::Run::End::out_of_time) {
    verdict = Verdict::too_slow;
  } else if (run.end == os::Run::End::too_much_output) {
    verdict = Verdict::endless;
  } else if (run.code != 0) {
    verdict = Verdict::crash;
  } else if (auto found = first_difference(bench.problem, expected, run.output)) {
    difference = std::move(*found);
    verdict = difference.format_error.empty() ? Verdict::wrong : Verdict::format_error;
  }
}

}  // namespace gridreach::judge
