#include "jobs/check_files.hpp"

#include <algorithm>
#include <mutex>

#include "base/spelling.hpp"
#include "base/threads.hpp"
#include "base/words.hpp"
#include "formats/text/characters.hpp"
#include "jobs/limits.hpp"
#include "jobs/memory_estimate.hpp"
#include "os/threads.hpp"
#include "report/outputs.hpp"
#include "report/picture/picture.hpp"

namespace gridreach::detail {
namespace {

using LoadMaps = std::function<std::vector<Map>(const std::filesystem::path&)>;

Check check_map(const Job& job, const Map& map, int threads) {
  const MemoryAllowance allowance = allow_what_is_left(job);
  return check(map, {.objective = job.objective_on(map),
                     .connectivity = job.connectivity,
                     .threads = threads,
                     .have = job.have,
                     .spend = job.spend,
                     .budget = job.budget,
                     .explain = job.explain,
                     .can_return = job.can_return,
                     .time_limit = seconds_left(job)});
}

Conclusion conclusion_of(Verdict verdict) {
  if (verdict == Verdict::unknown) return Conclusion::undecided;
  return verdict == Verdict::always ? Conclusion::yes : Conclusion::no;
}

// The check of one file among several, held until the files before it have had their turn.
class FileCheck {
 public:
  FileCheck(const Job& job, const std::filesystem::path& file, const LoadMaps& load_maps) {
    const Listener listener([&](const std::string& sentence) { said.remarks.push_back({false, sentence}); });
    std::vector<Map> maps;
    Origin whole_file;
    whole_file.file = file.string();
    attempt(whole_file, [&] { maps = load_maps(file); });
    for (const Map& map : maps) attempt(origin_of(map), [&] { add_verdict(job, map); });
  }

  CheckedFile said;
  Conclusion conclusion = Conclusion::yes;
  std::vector<Picture> pictures;
  std::vector<std::string> inputs;

 private:
  void attempt(const Origin& origin, const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception&) {
      add_failure(origin, current_failure(origin.file));
    }
  }

  void add_verdict(const Job& job, const Map& map) {
    const Check found = check_map(job, map, 1);
    const Report report(found, job.report);
    said.lines.push_back({printable(about(map) + verdict_line(found)), report.json(), report});
    conclusion = std::max(conclusion, conclusion_of(found.verdict()));
    if (!job.outputs.empty()) pictures.push_back(describe_for_page(findings_of(report)));
    inputs = origin_of(map).inputs;
  }

  void add_failure(const Origin& origin, const std::string& error) {
    said.remarks.push_back({true, error});
    said.lines.push_back({printable(about(origin) + "error"), failed_check_json(origin, error)});
    conclusion = Conclusion::failed;
    Picture& blank = pictures.emplace_back();
    blank.title = origin.file;
    blank.summary = error;
    blank.verdict = "error";
  }
};

void require_pages(const std::vector<std::filesystem::path>& outputs) {
  for (const std::filesystem::path& file : outputs) {
    if (picture_format(file) == PictureFormat::page) continue;
    throw UsageError(cat("of several maps, ", option("outputs"), " writes only an .html page; check one file or ",
                         option("level"), " at a time for ", file.string()));
  }
}

void save_page(const Job& job, std::vector<FileCheck>& checks) {
  if (job.outputs.empty()) return;
  Origin all_files;
  for (const std::filesystem::path& file : job.files) all_files.inputs.push_back(file.string());
  std::vector<Picture> pictures;
  for (FileCheck& one : checks) {
    std::ranges::move(one.pictures, std::back_inserter(pictures));
    std::ranges::move(one.inputs, std::back_inserter(all_files.inputs));
  }
  const std::string page = draw_page(std::move(pictures));
  Outputs outputs({}, {0, 0, Grid::Type::int32, all_files});
  for (const std::filesystem::path& file : job.outputs) outputs.open(file).append(page);
  outputs.commit();
}

Conclusion check_several(const Job& job, const Front& front, const LoadMaps& load_maps) {
  require_pages(job.outputs);
  std::vector<std::optional<FileCheck>> waiting(job.files.size());
  std::vector<FileCheck> shown;
  Conclusion worst = Conclusion::yes;
  std::mutex mutex;
  const int threads = job.threads > 0 ? share_count(job.threads, 0) : os::processors();
  parallel_for("checking", std::ssize(job.files), threads, [&](Index i) {
    FileCheck done(job, job.files[i], load_maps);
    const std::scoped_lock lock(mutex);
    waiting[i] = std::move(done);
    while (shown.size() < waiting.size() && waiting[shown.size()]) {
      FileCheck& next = shown.emplace_back(std::move(*waiting[shown.size()]));
      worst = std::max(worst, next.conclusion);
      front.show_checked(std::exchange(next.said, {}));
    }
  });
  save_page(job, shown);
  return worst;
}

// A project's legend has rules that one level or another does not need, so only those that none needs get a warning.
Conclusion check_project(const Job& job, const Front& front, const MemoryEstimate& estimate, Wanted wanted) {
  std::optional<UnusedRules> never_used;
  std::mutex mutex;
  const Conclusion worst = check_several(job, front, [&](const std::filesystem::path& file) {
    UnusedRules unused;
    std::vector<Map> maps =
        load_in_time(job, file, [&] { return read_maps_within(Input(file), job.load, estimate, wanted, &unused); });
    const std::scoped_lock lock(mutex);
    if (!never_used) never_used = unused;
    std::erase_if(*never_used, [&](const auto& rule) { return !unused.contains(rule.first); });
    return maps;
  });
  warn_of_unused_rules(job.load.legend.string(), never_used.value_or(UnusedRules()), "these maps");
  return worst;
}

}  // namespace

Conclusion check_files(const Job& job, const Front& front) {
  const MemoryEstimate estimate =
      cannot_stream(job, "check", least_labelling_bytes, [&](Pos) { return !job.outputs.empty(); });
  const Wanted wanted = job.each_level ? Wanted::each_level : Wanted::all_maps;
  if (job.files.size() > 1) return check_project(job, front, estimate, wanted);

  const std::filesystem::path& file = job.files.at(0);
  std::vector<Map> maps =
      load_in_time(job, file, [&] { return read_maps_within(Input(file), job.load, estimate, wanted); });
  if (maps.size() > 1) return check_several(job, front, [&](const std::filesystem::path&) { return std::move(maps); });

  const Check found = check_map(job, maps[0], job.threads);
  deliver(job, front, Report(found, job.report));
  return conclusion_of(found.verdict());
}

}  // namespace gridreach::detail
