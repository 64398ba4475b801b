#include "cli/verbs.hpp"
#include "judge/problem.hpp"
#include "os/machine.hpp"

namespace gridreach::cli {

ExitStatus run_judge(const Arguments& arguments, Console& console) {
  os::use_huge_heap();
  const judge::Problem& problem = judge::find_problem(arguments.problem);
  console.print(judge::solve(problem, detail::Input(arguments.map)));
  return kDone;
}

}  // namespace gridreach::cli
