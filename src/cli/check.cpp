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

Check check_map(const Map& map, const Arguments& arguments, int threads) {
  return check(map, {objective_on(map, arguments), arguments.connectivity, threads, arguments.have, arguments.spend,
                     arguments.budget});
}

ExitStatus status_of(Verdict verdict) {
  if (verdict == Verdict::unknown) return kUndecided;
  return verdict == Verdict::always ? kDone : kNo;
}

// All that a file has to say, held until the files before it have had their turn. A level that fails stops no other.
class Outcome {
 public:
  Outcome(const std::string& file, const Arguments& arguments, const std::function<std::vector<Map>()>& load_maps) {
    const Listener listener([&](const std::string& sentence) {
      complaints_.emplace_back("warning", sentence);
      if (arguments.strict) statuses_.push_back(kBadInput);
    });
    const auto attempt = [&](const Origin& origin, const auto& work) {
      try {
        work();
      } catch (const std::exception&) {
        const std::string& error = complaints_.emplace_back("error", current_failure()).second;
        lines_ += (arguments.json ? failed_check_json(origin, error) : printable(about(origin) + "error")) + '\n';
        statuses_.push_back(kBadInput);
      }
    };
    std::vector<Map> maps;
    Origin whole_file;
    whole_file.file = file;
    attempt(whole_file, [&] { maps = load_maps(); });
    for (const Map& map : maps) {
      attempt(origin_of(map), [&] {
        const Check found = check_map(map, arguments, 1);
        lines_ += (arguments.json ? Report(found).json() : printable(about(map) + verdict_line(found))) + '\n';
        statuses_.push_back(status_of(found.verdict()));
      });
    }
  }

  void print(std::vector<ExitStatus>& all_statuses) const {
    for (const auto& [kind, sentence] : complaints_) complain(kind, sentence);
    os::write_to(os::Stream::out, lines_);
    all_statuses.insert(all_statuses.end(), statuses_.begin(), statuses_.end());
  }

 private:
  std::vector<std::pair<const char*, std::string>> complaints_;
  std::string lines_;
  std::vector<ExitStatus> statuses_;
};

ExitStatus check_many(const Arguments& arguments,
                      const std::function<std::vector<Map>(const std::string&)>& load_maps) {
  if (!arguments.outputs.empty())
    throw UsageError("-o writes the cells of one map; check one file or --level at a time to use it");
  std::vector<std::optional<Outcome>> outcomes(arguments.maps.size());
  std::vector<ExitStatus> statuses;
  std::size_t printed = 0;
  std::mutex mutex;
  const int threads = arguments.threads > 0 ? share_count(arguments.threads, 0) : os::processors();
  parallel_for("checking", std::ssize(outcomes), threads, [&](Index i) {
    Outcome outcome(arguments.maps[i], arguments, [&] { return load_maps(arguments.maps[i]); });
    const std::scoped_lock lock(mutex);
    outcomes[i] = std::move(outcome);
    for (; printed < outcomes.size() && outcomes[printed]; ++printed)
      std::exchange(outcomes[printed], std::nullopt)->print(statuses);
  });
  for (const ExitStatus worst : {kBadInput, kNo, kUndecided}) {
    if (std::ranges::count(statuses, worst) > 0) return worst;
  }
  return kDone;
}

}  // namespace

ExitStatus run_check(const Arguments& arguments, Console& console) {
  const auto load_maps = [&](const std::string& file) {
    return load_levels(file, arguments.load, arguments.each_level);
  };
  if (arguments.maps.size() > 1) return check_many(arguments, load_maps);
  std::vector<Map> maps = load_maps(arguments.maps[0]);
  if (maps.size() > 1) {
    const ExitStatus status = check_many(arguments, [&](const std::string&) { return std::move(maps); });
    console.enforce_strict();
    return status;
  }
  const Check found = check_map(maps[0], arguments, arguments.threads);
  console.deliver(Report(found, arguments.report));
  return status_of(found.verdict());
}

}  // namespace gridreach::cli
