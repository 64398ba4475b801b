// What a front asks for: load, ask, save and report. A front turns its own syntax into a Job, and shows what comes
// back.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/notify.hpp"
#include "gridreach/files.hpp"
#include "map/source_runs.hpp"

namespace gridreach::detail {

enum class Question : std::uint8_t { regions, breach, choke, join, spread, cost, keys, route, check };

/// The options of every question. Each takes those that it has, with the meanings of the public headers.
struct Job {
  Question question = Question::regions;
  std::vector<std::filesystem::path> files{};  ///< one, but for check
  LoadOptions load{};
  bool each_level = false;
  ReportOptions report{};
  std::vector<std::filesystem::path> outputs{};
  std::filesystem::path table{};  ///< empty for none, like `allowed` and `prices`
  std::optional<Index> memory{};

  int connectivity = 4;
  bool is_connectivity_given = false;
  std::optional<Corners> corners{};
  int threads = 0;
  KeyNames have{}, spend{};
  /// Cells, and points in the map's own coordinates. For route and check they must come to one cell: the start.
  std::optional<Sources> sources{};
  std::vector<Point> source_points{};
  std::vector<std::string> named_sources{};  ///< as "shop:3,5"
  std::optional<std::filesystem::path> sources_file{}, pairs{};
  std::optional<Index> steps{};
  std::optional<double> max_cost{};
  std::optional<By> by{};
  std::optional<Pos> to{};
  std::optional<Point> to_point{};
  std::optional<std::string> named_to{};
  std::optional<Collect> collect{};
  Wrap wrap = Wrap::none;
  std::filesystem::path allowed{}, prices{};
  std::optional<double> max_price{}, within{};
  Index breaks = 0;
  Index budget = default_budget;
  bool explain = true, can_return = false;
  std::optional<double> time_limit{};  ///< in seconds from `began`, for all its files
  double began = seconds_now();

  /// What run() works out from the files and outputs above. A front that holds its map, and so calls asking.hpp, gives
  /// them itself.
  bool wants_cells = true;  ///< the answer is to have a number for each cell
  std::optional<Map> allowed_map{}, prices_map{};
  std::optional<SourceRuns> source_runs{};
  std::vector<Pos> starts{}, goals{};

  /// With the points and names made cells. All throw InputError for one that is not on the map.
  [[nodiscard]] std::optional<Sources> sources_on(const Map& map) const;
  [[nodiscard]] std::optional<Pos> to_on(const Map& map) const;
  [[nodiscard]] Objective objective_on(const Map& map) const;
};

/// From best to worst. That of several maps is the worst of theirs.
enum class Conclusion : std::uint8_t { yes, undecided, no, failed };

Conclusion conclusion_of_route(const Route& route);

/// All that one file has to say, in a check of several maps or of many pairs. A map that fails stops no other.
struct CheckedFile {
  struct Remark {
    bool is_error;  ///< or else a warning
    std::string sentence;
  };
  /// A map's verdict, or that it failed, as one line in each form.
  struct Line {
    std::string words, json;              ///< the first may be empty, for no line
    std::optional<CheckedMap> checked{};  ///< unless it is a route
  };
  std::vector<Remark> remarks;
  std::vector<Line> lines;
};

/// What a job needs of the front that runs it. Other warnings, and progress, go to its Listener.
struct Front {
  /// Will it draw the report of a map of this shape?
  std::function<bool(Pos shape)> draws = [](Pos) { return false; };
  /// Called after the last warning about one map, and before any output is in place. It may throw.
  std::function<void()> before_saving = [] {};
  /// Given the answer about one map, once the outputs are saved.
  std::function<void(const Report&)> show{};
  /// Given each file of several maps, in order and one at a time, but on any thread.
  std::function<void(const CheckedFile&)> show_checked{};
  /// Given a last sentence about the whole job.
  std::function<void(const std::string&)> show_note = [](const std::string&) {};
};

/// Throws InputError or UsageError, unless the fault is in one of several maps.
Conclusion run(const Job& job, const Front& front);

/// The last steps of a job on one map.
void deliver(const Job& job, const Front& front, const Report& report);

/// The sentence for the exception that is being handled. One about memory is made to name the file, if it is given.
/// It is safe on a terminal, and has several lines only for the faults of a legend.
std::string current_failure(const std::filesystem::path& file = {});

}  // namespace gridreach::detail
