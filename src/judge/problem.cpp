#include "judge/problem.hpp"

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
  const Index cases = problem.many_cases ? reader.numbers({{"the number of cases", 0}})[0] : 1;
  std::string output;
  for (Index number = 1; number <= cases; ++number) {
    reader.begin_case(number);
    output += problem.answer(problem.read(reader), number);
  }
  reader.finish();
  return output;
}

}  // namespace gridreach::judge
