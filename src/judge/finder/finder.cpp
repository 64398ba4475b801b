#include "judge/finder/finder.hpp"

#include <algorithm>
#include <set>

#include "formats/text.hpp"
#include "judge/finder/start.hpp"
#include "map/notify.hpp"
#include "map/words.hpp"

namespace gridreach::judge {
namespace {

using namespace detail;
using Verdict = Trial::Verdict;

struct Round {
  Size size;
  Index inputs, cases;
  const char* words;
};

// Small inputs come first, since they run soonest and shrink best.
std::vector<Round> rounds_of(const Problem& problem) {
  const Round thin{Size::thin, 6, 1, "the longest and thinnest"};
  const Round largest{Size::largest, recipes_of(problem).largest_inputs, 1, "the largest"};
  if (problem.most_cases == 1) {
    return {
        {Size::tiny, 132, 1, "tiny"}, {Size::small, 72, 1, "small"}, {Size::medium, 24, 1, "middling"}, thin, largest};
  }
  return {{Size::tiny, 30, 1, "tiny"},
          {Size::tiny, 40, problem.most_cases, "tiny, many to an input"},
          {Size::small, 60, 25, "small"},
          {Size::medium, 20, 10, "middling"},
          thin,
          largest};
}

bool never_varies(const Search& search, const Trial& failure, Generator& generator) {
  if (failure.verdict != Verdict::wrong && failure.verdict != Verdict::crash) return false;
  std::set<std::string> answers{failure.expected};
  for (Index probe = 0; probe < 12; ++probe) {
    const Trial trial(search.problem, search.command, generator.make(Size::small, 1 + probe % 3), search.most_seconds);
    if (trial.run.end != failure.run.end || trial.run.code != failure.run.code ||
        trial.run.output != failure.run.output)
      return false;
    if (failure.verdict == Verdict::crash && trial.run.read_input) return false;
    answers.insert(trial.expected);
  }
  return answers.size() > 1;
}

Shrunk shrink_failure(const Search& search, const Finding& finding, Size size, Trial failure, Generator& generator) {
  if (failure.verdict != Verdict::too_slow)
    return shrink(search.problem, search.command, search.most_seconds, std::move(failure), generator);
  // A slow solution fails only just on a smaller input, which shows nothing. One that hangs is not waited for each
  // time.
  const double patience = std::min(search.most_seconds, finding.inputs > 1 ? 0.2 + 3 * finding.slowest : 1);
  if (size > Size::medium) return {std::move(failure)};
  Shrunk shrunk = shrink(search.problem, search.command, patience, failure, generator);
  if (patience == search.most_seconds || shrunk.trial.input == failure.input) return shrunk;
  shrunk.trial = Trial(search.problem, search.command, shrunk.trial.cases, search.most_seconds);
  return shrunk.trial.verdict == Verdict::too_slow ? shrunk : Shrunk{std::move(failure)};
}

}  // namespace

Finding find_failure(const Search& search, const std::function<void(const std::string&)>& announce) {
  if (trim(search.command).empty())
    throw UsageError("--test takes the command that runs your solution, as in --test 'python3 main.py'");
  Generator generator(search.problem, search.seed);
  Finding finding;
  for (const Round& round : rounds_of(search.problem)) {
    for (Index i = 0; i < round.inputs; ++i) {
      progress(round.words, static_cast<double>(i), static_cast<double>(round.inputs));
      if (i == 0 && finding.inputs > 0)
        announce(cat(finding.inputs, " passed; trying ", round.inputs, " more: ", round.words));
      Trial trial(search.problem, search.command, generator.make(round.size, round.cases), search.most_seconds);
      if (++finding.inputs == 1) require_start(search.command, trial.run);
      finding.cases += std::ssize(trial.cases);
      if (trial.verdict == Verdict::right) {
        finding.slowest = std::max(finding.slowest, trial.run.seconds);
        continue;
      }
      announce(cat("input ", finding.inputs, " fails; looking for a smaller one"));
      finding.never_varies = never_varies(search, trial, generator);
      finding.failure = shrink_failure(search, finding, round.size, std::move(trial), generator);
      return finding;
    }
  }
  return finding;
}

}  // namespace gridreach::judge
