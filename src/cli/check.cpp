#include <algorithm>
#include <mutex>

#include "cli/verbs.hpp"
#include "formats/scene/legend.hpp"
#include "formats/text.hpp"
#include "kernels/threads.hpp"
#include "map/words.hpp"
#include "os/files.hpp"
#include "os/machine.hpp"
#include "report/outputs.hpp"
#include "report/picture/picture.hpp"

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
        Picture& blank = pictures_.emplace_back();
        std::tie(blank.title, blank.summary, blank.verdict) = std::tuple(origin.file, error, "error");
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
        if (!arguments.outputs.empty())
          pictures_.push_back(describe_for_page(findings_of(Report(found, arguments.report))));
        inputs_ = origin_of(map).inputs;
      });
    }
  }

  void print(std::vector<ExitStatus>& all_statuses, std::vector<Picture>& all_pictures, Origin& all_files) {
    ProgressLine::clear();
    std::ranges::move(pictures_, std::back_inserter(all_pictures));
    std::ranges::move(inputs_, std::back_inserter(all_files.inputs));
    for (const auto& [kind, sentence] : complaints_) complain(kind, sentence);
    os::write_to(os::Stream::out, lines_);
    all_statuses.insert(all_statuses.end(), statuses_.begin(), statuses_.end());
  }

 private:
  std::vector<std::pair<const char*, std::string>> complaints_;
  std::string lines_;
  std::vector<ExitStatus> statuses_;
  std::vector<Picture> pictures_;
  std::vector<std::string> inputs_;
};

ExitStatus check_many(const Arguments& arguments,
                      const std::function<std::vector<Map>(const std::string&)>& load_maps) {
  for (const std::filesystem::path& file : arguments.outputs) {
    if (picture_format(file) != PictureFormat::page)
      throw UsageError("of several maps, -o writes only an .html page; check one file or --level at a time for " +
                       file.string());
  }
  std::vector<Picture> pictures;
  Origin all_files;
  all_files.inputs = arguments.maps;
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
      std::exchange(outcomes[printed], std::nullopt)->print(statuses, pictures, all_files);
  });
  Outputs outputs({}, {0, 0, Grid::Type::int32, all_files});
  const std::string page = arguments.outputs.empty() ? "" : draw_page(std::move(pictures));
  for (const std::filesystem::path& file : arguments.outputs) outputs.open(file).append(page);
  outputs.commit();
  for (const ExitStatus worst : {kBadInput, kNo, kUndecided}) {
    if (std::ranges::count(statuses, worst) > 0) return worst;
  }
  return kDone;
}

}  // namespace

ExitStatus run_check(const Arguments& arguments, Console& console) {
  const Need need = need_of("check", least_labelling_bytes, arguments, [&](Pos) { return !arguments.outputs.empty(); });
  const Wanted wanted = arguments.each_level ? Wanted::each_level : Wanted::all_maps;
  if (arguments.maps.size() > 1) {
    // A project's legend has rules that one level or another does not need.
    std::optional<UnusedRules> never_used;
    std::mutex mutex;
    const ExitStatus status = check_many(arguments, [&](const std::string& file) {
      UnusedRules unused;
      std::vector<Map> maps = read_maps_within(Input(file), arguments.load, need, wanted, &unused);
      const std::scoped_lock lock(mutex);
      if (!never_used) never_used = unused;
      std::erase_if(*never_used, [&](const auto& rule) { return !unused.contains(rule.first); });
      return maps;
    });
    warn_of_unused_rules(arguments.load.legend.string(), never_used.value_or(UnusedRules()), "these maps");
    console.enforce_strict();
    return status;
  }
  std::vector<Map> maps = read_maps_within(Input(arguments.maps[0]), arguments.load, need, wanted);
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
