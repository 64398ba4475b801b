// What a report is made from: one question's answer, reduced to what will be shown.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "base/words.hpp"
#include "gridreach/files.hpp"
#include "label/size_tally.hpp"
#include "label/wall_ranking.hpp"
#include "map/mesh_size.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

struct CostFigures {
  Cost cost;
  std::vector<Pos> path;  ///< to ReportOptions::to, if that is given and was reached

  [[nodiscard]] std::optional<double> cost_of_path() const {
    if (path.empty()) return std::nullopt;
    return cost.cost().values<double>()[path.back().row * cost.map().cols() + path.back().col];
  }
};

struct ChokeFigures {
  Choke choke;
  Index cut_cells;
  std::vector<Chokepoint> top;
};

struct Findings {
  Index rows = 0, cols = 0;
  int connectivity = 4;
  Origin origin;
  ReportOptions options;
  std::variant<RegionFigures, BreachFigures, Spread, CostFigures, Keys, Route, Check, ChokeFigures, Join> answer;
  Index data_cells = 0;  ///< those that are not void
  Map map{};             ///< empty if it was never in memory
  /// The per-cell answer, which is empty if it was left out. Null if the map was never in memory.
  std::function<Grid()> grid{};
  std::optional<Breach> breach{};
  std::optional<Regions> regions{};
  Wrap wrap = Wrap::none;
  std::vector<std::string> warnings{};  ///< of the file, the question and the outputs

  [[nodiscard]] double area(double cells) const { return area_of(cells, origin); }
  [[nodiscard]] double area(Index cells) const { return area(static_cast<double>(cells)); }
  /// From centre to centre, for a map that has units.
  [[nodiscard]] double length(const std::vector<Pos>& path) const {
    double total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
      const Point from = origin.georeference->centre(path[i - 1]);
      const Point to = origin.georeference->centre(path[i]);
      total += std::hypot(to.x - from.x, to.y - from.y);
    }
    return rounded(total, 10);
  }
  [[nodiscard]] double mesh(UInt128 squares) const { return mesh_size(squares, data_cells, origin); }
};

const Findings& findings_of(const Report& report);
Report report_of(Findings findings);
/// Report::save() and, unless `table` is empty, save_table(), so that all the files appear or none. Returns the report
/// with any warnings about them.
Report save_with_table(const Report& report, const std::vector<std::filesystem::path>& files,
                       const std::filesystem::path& table);
/// Throws UsageError.
void require_end_of_corridor(Write write, bool has_end);

class JsonWriter;
/// Its fields.
void write(JsonWriter& json, const MapPart& part);

std::string to_json(const Findings& findings);
/// Keeps a file's place among the lines of check when it could not be checked.
std::string failed_check_json(const Origin& origin, const std::string& error);
/// One of many routes, in each form.
std::string pair_json(Pos from, Pos to, const Route& route);
std::string pair_line(Pos from, Pos to, const Route& route);
std::string to_summary(const Findings& findings);
/// What the player is out to do: "reach a goal".
std::string objective_in_words(const Check& check);
/// What a verdict takes for granted: "keys are kept".
std::vector<std::string> assumptions_of(const Check& check);
/// "softlock: opening the door at ..."
std::string verdict_line(const Check& check);

const char* name_of(LockedDoor::Reason reason);
const char* name_of(Route::Status status);
const char* name_of(Verdict verdict);
const char* name_of(Action::Kind kind);

}  // namespace gridreach::detail
