#include <algorithm>
#include <mutex>

#include "cli/verbs.hpp"
#include "formats/text.hpp"
#include "kernels/threads.hpp"
#include "map/words.hpp"
#include "os/files.hpp"
#include "os/machine.hpp"
#include "report/findings.hpp"

namespace gridreach::cli {
namespace {

using namespace detail;

Check check_file(const std::string& file, const Arguments& arguments, int threads) {
  const Map map = load(file, arguments.load);
  return check(map, {objective_on(map, arguments), arguments.connectivity, threads, arguments.have, arguments.spend,
                     arguments.budget});
}

ExitStatus status_of(Verdict verdict) {
  if (verdict == Verdict::unknown) return kUndecided;
  return verdict == Verdict::always ? kDone : kNo;
}

// All that one of several files has to say, held until the files before it have had their turn.
struct Outcome {
  std::vector<std::string> warnings;
  std::string error, line;
  ExitStatus status = kBadInput;
};

Outcome check_quietly(const std::string& file, const Arguments& arguments) {
  Outcome outcome;
  const Listener listener([&](const std::string& sentence) { outcome.warnings.push_back(sentence); });
  try {
    const Check found = check_file(file, arguments, 1);
    outcome.line = arguments.json ? Report(found).json() : printable(about(found.map()) + verdict_line(found));
    outcome.status = arguments.strict && !outcome.warnings.empty() ? kBadInput : status_of(found.verdict());
  } catch (const std::exception&) {
    outcome.error = current_failure();
    outcome.line = arguments.json ? failed_check_json(file, outcome.error) : printable(file + ": error");
  }
  return outcome;
}

ExitStatus check_many(const Arguments& arguments) {
  if (!arguments.outputs.empty())
    throw UsageError("-o writes the cells of one map; check one file at a time to use it");
  std::vector<std::optional<Outcome>> outcomes(arguments.maps.size());
  std::vector<ExitStatus> statuses;
  std::mutex mutex;
  const int threads = arguments.threads > 0 ? share_count(arguments.threads, 0) : os::processors();
  parallel_for("checking", std::ssize(outcomes), threads, [&](Index i) {
    Outcome outcome = check_quietly(arguments.maps[i], arguments);
    const std::scoped_lock lock(mutex);
    outcomes[i] = std::move(outcome);
    while (statuses.size() < outcomes.size() && outcomes[statuses.size()]) {
      const Outcome ready = std::move(*outcomes[statuses.size()]);
      for (const std::string& warning : ready.warnings) complain("warning", warning);
      if (!ready.error.empty()) complain("error", ready.error);
      statuses.push_back(ready.status);
      os::write_to(os::Stream::out, ready.line + '\n');
    }
  });
  for (const ExitStatus worst : {kBadInput, kNo, kUndecided}) {
    if (std::ranges::count(statuses, worst) > 0) return worst;
  }
  return kDone;
}

}  // namespace

ExitStatus run_check(const Arguments& arguments, Console& console) {
  if (arguments.maps.size() > 1) return check_many(arguments);
  const Check found = check_file(arguments.maps[0], arguments, arguments.threads);
  console.deliver(Report(found, arguments.report));
  return status_of(found.verdict());
}

}  // namespace gridreach::cli
