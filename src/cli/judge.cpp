
#include <random>

#include "cli/verbs.hpp"
#include "judge/finder/finder.hpp"
#include "os/machine.hpp"

namespace gridreach::cli {
namespace {

void require_one_use(const Arguments& arguments) {
  const FinderArguments& finder = arguments.finder;
  if (finder.command && finder.generate)
    throw UsageError("--test makes its own inputs; give it or --generate, not both");
  if (!finder.command && finder.most_seconds) throw UsageError("--time-limit goes with --test");
  if (finder.command || finder.generate) {
    if (arguments.map != "-")
      throw UsageError("--test and --generate read no file; put a command of several words in quotes");
  } else if (finder.seed || finder.save) {
    throw UsageError("--seed and --save go with --test or --generate");
  }
}

}  // namespace

ExitStatus run_judge(const Arguments& arguments, Console& console) {
  const judge::Problem& problem = judge::find_problem(arguments.problem);
  const FinderArguments& finder = arguments.finder;
  require_one_use(arguments);
  if (!finder.command && !finder.generate) {
    os::use_huge_heap();
    console.print(judge::solve(problem, detail::Input(arguments.map)));
    return kDone;
  }

  const std::uint64_t seed = finder.seed ? *finder.seed : std::random_device()() % 1'000'000;
  if (finder.save) const os::OutputFile refuses_a_bad_name_now(*finder.save);
  const auto save = [&](const std::string& input) {
    if (!finder.save) return;
    os::OutputFile file(*finder.save);
    file.append(input);
    file.commit();
  };
  if (finder.generate) {
    const std::string input = input_text(problem, judge::Generator(problem, seed).sample());
    save(input);
    console.print(input);
    return kDone;
  }
  const judge::Search search{problem, *finder.command, seed, finder.most_seconds.value_or(10)};
  const judge::Finding finding = find_failure(search, [](const std::string& stage) { complain("testing", stage); });
  if (finding.failure) save(finding.failure->trial.input);
  console.print(account_of(search, finding, finder.save.value_or(""), takes_colour(os::Stream::out)));
  return finding.failure ? kNo : kDone;
}

}  // namespace gridreach::cli
