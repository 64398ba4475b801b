#include "judge/problem.hpp"

#include <algorithm>

#include "judge/reader.hpp"
#include "map/words.hpp"

namespace gridreach::judge {

using namespace detail;

const Problem& find_problem(std::string_view name) {
  for (const Problem* problem : {&keys_problem, &breach_problem, &spread_problem}) {
    if (name == problem->name || name == problem->number) return *problem;
  }
  throw UsageError(
      cat("there is no problem ", in_quotes(name), "; choose keys (9328), breach (16946) or spread (1953)"));
}

std::string solve(const Problem& problem, const Input& input) {
  Reader reader(input);
  const Index cases = problem.most_cases > 1 ? reader.numbers({{"the number of cases", 0}})[0] : 1;
  std::string output;
  for (Index number = 1; number <= cases; ++number) {
    reader.begin_case(number);
    output += problem.answer(problem.read(reader), number);
  }
  reader.finish();
  return output;
}

bool within_limits(const Problem& problem, const Cases& cases) {
  return !cases.empty() && std::ssize(cases) <= problem.most_cases && std::ranges::all_of(cases, [&](const Case& one) {
    return std::min(one.rows, one.cols) >= problem.least_side && std::max(one.rows, one.cols) <= problem.most_side &&
           problem.promised(one);
  });
}

std::string input_text(const Problem& problem, const Cases& cases) {
  std::string text = problem.most_cases > 1 ? cat(cases.size(), '\n') : "";
  for (const Case& one : cases) text += problem.write(one);
  return text;
}

std::string grid_text(const Case& one, bool spaced) {
  std::string text;
  for (Index cell = 0; cell < std::ssize(one.cells); ++cell) {
    text += one.cells[cell];
    if ((cell + 1) % one.cols == 0) {
      text += '\n';
    } else if (spaced) {
      text += ' ';
    }
  }
  return text;
}

Picture picture_of(const Report& report) { return describe(findings_of(report), 50, 50); }

}  // namespace gridreach::judge
