// What a front asks for: load a map, ask a question, save and show the result. Each question has a file in questions/
// with its job and its table of options.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/notify.hpp"
#include "report/result.hpp"

namespace gridreach::detail {

/// All that one file has to say, in a check of several maps or a list of routes. A map that fails stops no other.
struct FileOutcome {
  struct Message {
    bool is_error;  ///< or else a warning
    std::string sentence;
  };
  /// A map's verdict, or that it failed, as one line in each form.
  struct Line {
    std::string words, json;              ///< the first may be empty, for no line
    std::optional<CheckedMap> checked{};  ///< unless it is a route
  };
  std::vector<Message> messages;
  std::vector<Line> lines;
};

/// What a job needs of the front that runs it. Other warnings, and progress, go to its Listener.
struct Front {
  /// Will it draw the result for a map of this shape?
  std::function<bool(Pos shape)> draws = [](Pos) { return false; };
  /// Called after the last warning about one map, and before any output is in place. It may throw.
  std::function<void()> before_saving = [] {};
  /// Given the result for one map, once the outputs are saved.
  std::function<void(const std::shared_ptr<Result>&)> show{};
  /// Given each file of several maps, in order and one at a time, but on any thread.
  std::function<void(const FileOutcome&)> show_file{};
  /// Given a last sentence about the whole job.
  std::function<void(const std::string&)> show_note = [](const std::string&) {};
  /// If set, even one map goes to `show_file`.
  bool wants_a_list = false;
};

/// What the options of every question set.
struct Settings {
  std::vector<std::filesystem::path> files{};  ///< one, but for check
  LoadOptions load{};
  ReportOptions report{};
  std::vector<std::filesystem::path> outputs{};
  std::filesystem::path table{};  ///< empty for none
  std::optional<Index> memory{};
};

/// The job of each question adds the public struct of its options.
class Job : public Settings {
 public:
  virtual ~Job() = default;

  /// For a front that holds the map.
  [[nodiscard]] virtual std::shared_ptr<Result> ask(const Map& map) const = 0;
  /// The same, for a question that may have many answers.
  [[nodiscard]] virtual std::vector<std::shared_ptr<Result>> ask_many(const Map& map) const { return {ask(map)}; }
  /// `report`, with each place found on the map.
  [[nodiscard]] virtual ReportOptions report_on(const Map& /*map*/) const { return report; }
  [[nodiscard]] virtual int threads() const = 0;

  /// From its files to its outputs. Throws InputError or UsageError, unless the fault is in one of several maps.
  Conclusion run(const Front& front);

  /// Must the answer have a number for each cell, to be saved or drawn?
  [[nodiscard]] bool wants_cells(const Front& front, Pos shape) const { return !outputs.empty() || front.draws(shape); }
  /// The last steps for one map: saves the outputs, and shows the result.
  [[nodiscard]] Conclusion deliver(const Front& front, const std::shared_ptr<Result>& result) const;

 protected:
  virtual Conclusion load_and_ask(const Front& front) = 0;
  [[nodiscard]] virtual bool can_stream() const { return false; }
};

template <class QuestionOptions>
struct JobWith : Job {
  QuestionOptions options{};

  [[nodiscard]] int threads() const override { return options.threads; }
};

/// The sentence for the exception that is being handled. One about memory is made to name the file, if it is given.
/// It is safe on a terminal, and has several lines only for the faults of a legend.
std::string current_failure(const std::filesystem::path& file = {});

}  // namespace gridreach::detail
