#include "jobs/check_files.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/spelling.hpp"
#include "base/threads.hpp"
#include "base/words.hpp"
#include "formats/legend/faults.hpp"
#include "formats/text/characters.hpp"
#include "jobs/asking.hpp"
#include "jobs/limits.hpp"
#include "jobs/memory_estimate.hpp"
#include "map/review.hpp"
#include "os/threads.hpp"
#include "report/outputs.hpp"
#include "report/picture/picture.hpp"

namespace gridreach::detail {
namespace {

using LoadMaps = std::function<std::vector<Map>(const std::filesystem::path&)>;

Check check_map(const Job& job, const Map& map) {
  const MemoryAllowance allowance = allow_what_is_left(job);
  return ask_check(job, map);
}

// What the caller's listener threw. It is no fault of a file, and so no std::exception.
struct Cancelled {
  std::exception_ptr cause;
};

Conclusion conclusion_of(Verdict verdict) {
  if (verdict == Verdict::unknown) return Conclusion::undecided;
  return verdict == Verdict::always ? Conclusion::yes : Conclusion::no;
}

// The check of one file among several, held until the files before it have had their turn.
class FileCheck {
 public:
  FileCheck(const Job& job, const std::filesystem::path& file, const LoadMaps& load_maps, double share_done) {
    const auto pass_on = [outer = current_on_progress(), share_done](const char*, double) {
      try {
        if (outer) outer("checking", share_done);
      } catch (...) {
        throw Cancelled{std::current_exception()};
      }
    };
    const Listener listener([&](const std::string& sentence) { said.remarks.push_back({false, sentence}); }, pass_on);
    Origin whole_file;
    whole_file.file = file.string();
    attempt(whole_file, [&] { maps = load_maps(file); });
    for (Map& map : maps) {
      MapAccess::edit_origin(map).is_one_of_several = true;
      attempt(origin_of(map), [&] { add_verdict(job, map); });
    }
  }

  [[nodiscard]] bool has_unknown_names(const Job& job, const NameList& names) const {
    return std::ranges::any_of(maps, [&](const Map& map) { return !names.unknown_in(map, job.have).empty(); });
  }

  // Takes back the verdict on each map that has some, and returns their sentences.
  std::vector<std::string> refuse_unknown_names(const Job& job, const NameList& names) {
    std::vector<std::string> all;
    for (std::size_t i = 0; i < maps.size(); ++i) {
      const std::vector<std::string> unknown = names.unknown_in(maps[i], job.have);
      if (!unknown.empty()) set_failure(i, origin_of(maps[i]), printable(refusal_of_names(about(maps[i]), unknown)));
      for (const std::string& sentence : unknown) all.push_back(about(maps[i]) + sentence);
    }
    return all;
  }

  CheckedFile said;
  Conclusion conclusion = Conclusion::yes;
  std::vector<Map> maps;
  Faults faults;
  std::vector<Picture> pictures;  // by line, if a page is saved
  std::vector<std::string> inputs;

 private:
  void attempt(const Origin& origin, const std::function<void()>& work) {
    try {
      work();
    } catch (const LegendError& error) {  // it is told once, for all the files
      faults = error.faults;
      set_failure(said.lines.size(), origin, error.what());
    } catch (const std::exception&) {
      said.remarks.push_back({true, current_failure(origin.file)});
      set_failure(said.lines.size(), origin, said.remarks.back().sentence);
    }
  }

  void add_verdict(const Job& job, const Map& map) {
    const Check found = check_map(job, map);
    const Report report(found, job.report);
    said.lines.push_back({printable(cat(about(map), verdict_line(found), " [", objective_in_words(found), "; ",
                                        list(assumptions_of(found), SIZE_MAX, "; "), ']')),
                          report.json(), CheckedMap{origin_of(map).file, map.level(), found}});
    conclusion = std::max(conclusion, conclusion_of(found.verdict()));
    pictures.push_back(job.outputs.empty() ? Picture() : describe_for_page(findings_of(report)));
    inputs = origin_of(map).inputs;
  }

  void set_failure(std::size_t line, const Origin& origin, const std::string& error) {
    said.lines.resize(std::max(said.lines.size(), line + 1));
    pictures.resize(said.lines.size());
    said.lines[line] = {printable(about(origin) + "error"), failed_check_json(origin, error),
                        CheckedMap{origin.file, origin.level, std::nullopt, error}};
    conclusion = Conclusion::failed;
    Picture& blank = pictures[line] = {};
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
  Outputs outputs(job.outputs, {}, {0, 0, Grid::Type::int32, all_files});
  for (const std::filesystem::path& file : job.outputs) outputs.open(file).append(page);
  outputs.commit();
}

// Shows the files in their order. A name may be given by any of them, so a file waits until its names have been seen.
class InOrder {
 public:
  InOrder(const Job& job, const Front& front) : job_(job), front_(front), waiting_(job.files.size()) {}

  void add(std::size_t number, FileCheck done) {
    const std::scoped_lock lock(mutex_);
    for (const Map& map : done.maps) names_.add(map);
    has_maps_ |= !done.maps.empty();
    waiting_[number] = std::move(done);
    while (shown.size() < waiting_.size() && waiting_[shown.size()] && names_.has_all(job_.have) &&
           names_.has_all(job_.spend) && !waiting_[shown.size()]->has_unknown_names(job_, names_))
      show_next();
  }

  // The faults that the files share are told once.
  Conclusion finish() {
    if (has_maps_) names_.review("", job_.have, job_.spend);
    std::vector<std::string> unknown;
    while (shown.size() < waiting_.size()) {
      std::ranges::move(waiting_[shown.size()]->refuse_unknown_names(job_, names_), std::back_inserter(unknown));
      show_next();
    }
    CheckedFile last;
    if (!unknown.empty()) last.remarks.push_back({true, printable(refusal_of_names("", unknown))});
    if (!faults_.empty()) last.remarks.push_back({true, faults_.message()});
    if (!last.remarks.empty()) front_.show_checked(last);
    return worst_;
  }

  std::vector<FileCheck> shown;

 private:
  void show_next() {
    constexpr Index most_lines_of_refusal = 5;  // the message names the files too
    FileCheck& next = shown.emplace_back(std::move(*waiting_[shown.size()]));
    worst_ = std::max(worst_, next.conclusion);
    faults_.add(next.faults);
    if (!next.faults.empty() && ++refused_ > most_lines_of_refusal) next.said.lines[0].words.clear();
    next.maps.clear();
    front_.show_checked(std::exchange(next.said, {}));
  }

  const Job& job_;
  const Front& front_;
  std::vector<std::optional<FileCheck>> waiting_;
  NameList names_;
  bool has_maps_ = false;
  Faults faults_;
  Index refused_ = 0;
  Conclusion worst_ = Conclusion::yes;
  std::mutex mutex_;
};

Conclusion check_several(const Job& job, const Front& front, const LoadMaps& load_maps) {
  require_pages(job.outputs);

  InOrder in_order(job, front);
  const int threads = job.threads > 0 ? share_count(job.threads, 0) : os::processors();
  Job on_one_thread = job;
  on_one_thread.threads = 1;
  std::atomic<std::size_t> next_file = 0;
  const auto check_the_rest = [&] {
    for (std::size_t i = next_file++; i < job.files.size(); i = next_file++) {
      const double share = static_cast<double>(i) / static_cast<double>(job.files.size());
      progress("checking", share, 1);
      in_order.add(i, FileCheck(on_one_thread, job.files[i], load_maps, share));
    }
  };
  try {
    work_together(static_cast<int>(std::min<Index>(threads, std::ssize(job.files))), check_the_rest);
  } catch (const Cancelled& cancelled) {
    std::rethrow_exception(cancelled.cause);
  }
  const Conclusion worst = in_order.finish();
  save_page(job, in_order.shown);
  return worst;
}

std::vector<Map> load_to_check(const Job& job, const std::filesystem::path& file) {
  const MemoryEstimate estimate =
      cannot_stream(job, "check", least_labelling_bytes, [&](Pos) { return !job.outputs.empty(); });
  const Wanted wanted = job.each_level ? Wanted::each_level : Wanted::all_maps;
  return load_in_time(job, file, [&] { return read_maps_within(Input(file), job.load, estimate, wanted); });
}

Conclusion check_project(const Job& job, const Front& front) {
  return check_several(job, front, [&](const std::filesystem::path& file) { return load_to_check(job, file); });
}

}  // namespace

Conclusion run_check(const Job& job, const Front& front) {
  if (job.files.size() > 1) return check_project(job, front);
  std::vector<Map> maps = load_to_check(job, job.files.at(0));
  if (maps.size() > 1) return check_several(job, front, [&](const std::filesystem::path&) { return std::move(maps); });

  const Check found = check_map(job, maps[0]);
  deliver(job, front, Report(found, job.report));
  return conclusion_of(found.verdict());
}

std::vector<CheckedMap> check_each_map(const Job& job) {
  if (job.files.empty()) throw UsageError("there is no file to check");
  require_connectivity(job.connectivity);
  std::vector<CheckedFile> files;
  check_project(job, {.show_checked = [&](const CheckedFile& file) { files.push_back(file); }});
  std::vector<CheckedMap> maps;
  for (const CheckedFile& file : files) {
    for (const CheckedFile::Remark& remark : file.remarks) {
      if (!remark.is_error) warn(remark.sentence);
    }
    for (const CheckedFile::Line& line : file.lines) maps.push_back(*line.checked);
  }
  return maps;
}

}  // namespace gridreach::detail

std::vector<gridreach::CheckedMap> gridreach::check_files(const std::vector<std::filesystem::path>& files,
                                                          const CheckFilesOptions& options) {
  const CheckOptions& check = options.check;
  const std::optional<Pos> start = check.objective.start;
  return detail::check_each_map({.question = detail::Question::check,
                                 .files = files,
                                 .load = options.load,
                                 .each_level = options.each_level,
                                 .outputs = options.outputs,
                                 .connectivity = check.connectivity,
                                 .threads = check.threads,
                                 .have = check.have,
                                 .spend = check.spend,
                                 .sources = start ? std::optional(Sources{{*start}}) : std::nullopt,
                                 .to = check.objective.to,
                                 .collect = check.objective.collect,
                                 .budget = check.budget,
                                 .explain = check.explain,
                                 .can_return = check.can_return,
                                 .time_limit = check.time_limit});
}
