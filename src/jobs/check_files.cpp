#include "jobs/check_files.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include <map>
#include "base/spelling.hpp"
#include "base/threads.hpp"
#include "base/words.hpp"
#include "formats/legend/faults.hpp"
#include "formats/text/characters.hpp"
#include "map/review.hpp"
#include "os/threads.hpp"
#include "report/outputs.hpp"
#include "report/picture/picture.hpp"
#include "report/results/results.hpp"

namespace gridreach::detail {
namespace {

// Wraps an exception from the caller's listener. It is not a std::exception, so it is not caught as a file's error.
struct Cancelled {
  std::exception_ptr cause;
};

// The check of one of several files. It is kept until all earlier files have been shown.
class FileCheck {
 public:
  FileCheck(const CheckJob& job, const std::filesystem::path& file, const LoadMaps& load_maps, double share_done) {
    const auto forward_progress = [outer = current_on_progress(), share_done](const char*, double) {
      try {
        if (outer) outer("checking", share_done);
      } catch (...) {
        throw Cancelled{std::current_exception()};
      }
    };
    const Listener listener([&](const std::string& sentence) { outcome.messages.push_back({false, sentence}); },
                            forward_progress);
    Origin whole_file;
    whole_file.file = file.string();
    attempt(whole_file, [&] {
      std::optional<std::vector<Map>> loaded = load_maps(file);
      loaded ? (void)(maps = std::move(*loaded)) : set_out_of_time(job, whole_file);
    });
    for (Map& map : maps) {
      MapAccess::edit_origin(map).is_one_of_several = true;
      attempt(origin_of(map), [&] { add_verdict(job, map); });
    }
  }

  [[nodiscard]] bool has_unknown_names(const CheckJob& job, const NameList& names) const {
    return std::ranges::any_of(maps, [&](const Map& map) { return !names.unknown_in(map, job.options.have).empty(); });
  }

  // Replaces the verdict with an error for each map that uses unknown names, and returns the messages.
  std::vector<std::string> refuse_unknown_names(const CheckJob& job, const NameList& names) {
    std::vector<std::string> all;
    for (std::size_t i = 0; i < maps.size(); ++i) {
      const std::vector<std::string> unknown = names.unknown_in(maps[i], job.options.have);
      if (!unknown.empty()) set_failure(i, origin_of(maps[i]), printable(refusal_of_names(about(maps[i]), unknown)));
      for (const std::string& sentence : unknown) all.push_back(about(maps[i]) + sentence);
    }
    return all;
  }

  FileOutcome outcome;
  Conclusion conclusion = Conclusion::yes;
  std::vector<Map> maps;
  Faults faults;
  std::vector<std::string> subjects;  // for each error among the messages: how it names its file and level
  std::vector<Picture> pictures;      // by line, if a page is saved
  std::vector<std::string> inputs;

 private:
  void attempt(const Origin& origin, const std::function<void()>& work) {
    try {
      work();
    } catch (const LegendError& error) {  // reported once for all the files
      faults = error.faults;
      set_failure(outcome.lines.size(), origin, error.what());
    } catch (const std::exception&) {
      outcome.messages.push_back({true, current_failure(origin.file)});
      subjects.push_back(printable(about(origin)));
      set_failure(outcome.lines.size(), origin, outcome.messages.back().sentence);
    }
  }

  void add_verdict(const CheckJob& job, const Map& map) {
    const Check found = job.check_map(map);
    const std::shared_ptr<Result> result = result_of(found, job.report);
    outcome.lines.push_back(
        {check_line(found), to_json(result->fields()), CheckedMap{origin_of(map).file, map.level(), found}});
    conclusion = std::max(conclusion, result->conclusion());
    pictures.push_back(job.outputs.empty() ? Picture() : describe_for_page(*result));
    inputs = origin_of(map).inputs;
  }

  void set_out_of_time(const CheckJob& job, const Origin& origin) {
    const std::string why = "the time ran out before it was read; raise " + option("time_limit");
    set_failure(0, origin, why);
    outcome.lines[0].words = printable(cat(about(origin), "unknown: ", why));
    outcome.lines[0].json = to_json(unread_check_result(origin.file, job.options.connectivity)->fields());
    pictures[0].verdict = "unknown";
    conclusion = Conclusion::undecided;
  }

  void set_failure(std::size_t line, const Origin& origin, const std::string& error) {
    outcome.lines.resize(std::max(outcome.lines.size(), line + 1));
    pictures.resize(outcome.lines.size());
    outcome.lines[line] = {printable(about(origin) + "error"), to_json(failed_check_fields(origin, error)),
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

void save_page(const CheckJob& job, std::vector<FileCheck>& checks) {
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

// Shows the files in input order. Any file may define a name, so a file waits until the names it uses have been seen.
class OrderedFileOutput {
 public:
  OrderedFileOutput(const CheckJob& job, const Front& front) : job_(job), front_(front), waiting_(job.files.size()) {}

  void add(std::size_t number, FileCheck done) {
    const std::scoped_lock lock(mutex_);
    for (const Map& map : done.maps) names_.add(map);
    has_maps_ |= !done.maps.empty();
    waiting_[number] = std::move(done);
    while (shown.size() < waiting_.size() && waiting_[shown.size()] && names_.has_all(job_.options.have) &&
           names_.has_all(job_.options.spend) && !waiting_[shown.size()]->has_unknown_names(job_, names_))
      show_next();
  }

  // Shows the remaining files. Errors that several files share are reported once.
  Conclusion finish() {
    if (has_maps_) names_.review("", job_.options.have, job_.options.spend);
    std::vector<std::string> unknown;
    while (shown.size() < waiting_.size()) {
      std::ranges::move(waiting_[shown.size()]->refuse_unknown_names(job_, names_), std::back_inserter(unknown));
      show_next();
    }
    FileOutcome last;
    if (!unknown.empty()) last.messages.push_back({true, printable(refusal_of_names("", unknown))});
    if (!faults_.empty()) last.messages.push_back({true, faults_.message()});
    for (const auto& [cause, others] : repeats_) {
      if (!others.empty())
        last.messages.push_back(
            {true, cat(counted(std::ssize(others), "more map"), " (", list(others, 4), "): ", cause)});
    }
    if (!last.messages.empty()) front_.show_file(last);
    return worst_;
  }

  std::vector<FileCheck> shown;

 private:
  // An error that an earlier map had too is counted, and reported once more at the end.
  void hold_back_repeats(FileCheck& check) {
    auto subject = check.subjects.begin();
    std::erase_if(check.outcome.messages, [&](const FileOutcome::Message& message) {
      const std::string name = message.is_error ? *subject++ : "";
      if (name.empty() || !message.sentence.starts_with(name)) return false;
      const auto [repeats, is_first] = repeats_.try_emplace(message.sentence.substr(name.size()));
      if (!is_first) repeats->second.push_back(name.substr(0, name.size() - 2));
      return !is_first;
    });
  }

  void show_next() {
    constexpr Index most_error_lines = 5;  // the message names the files too
    FileCheck& next = shown.emplace_back(std::move(*waiting_[shown.size()]));
    worst_ = std::max(worst_, next.conclusion);
    faults_.add(next.faults);
    hold_back_repeats(next);
    for (FileOutcome::Line& line : next.outcome.lines) {
      if (line.words.ends_with(": error") && ++refused_ > most_error_lines) line.words.clear();
    }
    next.maps.clear();
    front_.show_file(std::exchange(next.outcome, {}));
  }

  const CheckJob& job_;
  const Front& front_;
  std::vector<std::optional<FileCheck>> waiting_;
  NameList names_;
  bool has_maps_ = false;
  Faults faults_;
  std::map<std::string, std::vector<std::string>> repeats_;  // by cause: the maps after the first that had it
  Index refused_ = 0;
  Conclusion worst_ = Conclusion::yes;
  std::mutex mutex_;
};

}  // namespace

Conclusion check_several(const CheckJob& job, const Front& front, const LoadMaps& load_maps) {
  require_pages(job.outputs);

  OrderedFileOutput in_order(job, front);
  const int threads = job.threads() > 0 ? share_count(job.threads(), 0) : os::processors();
  CheckJob on_one_thread = job;
  on_one_thread.options.threads = 1;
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

std::vector<CheckedMap> check_each_map(Job& job) {
  std::vector<FileOutcome> files;
  job.run({.show_file = [&](const FileOutcome& file) { files.push_back(file); }, .wants_a_list = true});
  std::vector<CheckedMap> maps;
  for (const FileOutcome& file : files) {
    for (const FileOutcome::Message& message : file.messages) {
      if (!message.is_error) warn(message.sentence);
    }
    for (const FileOutcome::Line& line : file.lines) maps.push_back(*line.checked);
  }
  return maps;
}

}  // namespace gridreach::detail

std::vector<gridreach::CheckedMap> gridreach::check_files(const std::vector<std::filesystem::path>& files,
                                                          const CheckFilesOptions& options) {
  detail::CheckJob job;
  job.files = files;
  job.load = options.load;
  job.outputs = options.outputs;
  job.options = options.check;
  job.each_level = options.each_level;
  return check_each_map(job);
}
