// What a report is made from: one question's answer, reduced to what will be shown.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "gridreach/files.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

struct RegionFigures {
  Index count = 0, open_cells = 0;
  std::vector<Index> largest_sizes;
  UInt128 sum_squares = 0;
};

struct BreachFigures {
  Index walls = 0;
  std::vector<Wall> top;
};

struct Findings {
  Index rows = 0, cols = 0;
  int connectivity = 4;
  Origin origin;
  ReportOptions options;
  std::variant<RegionFigures, BreachFigures, Spread, Keys> answer;
  Index data_cells = 0;  ///< those that are not void
  Map map;
  /// The per-cell answer; empty if it was left out.
  std::function<Grid()> grid;

  /// In the map's units, or in cells if it has none.
  [[nodiscard]] double area(double cells) const {
    return rounded(cells * (origin.world ? origin.world->cell_area() : 1));
  }
  [[nodiscard]] double area(Index cells) const { return area(static_cast<double>(cells)); }
  /// The effective mesh size that a sum of squared region sizes makes (Jaeger 2000).
  [[nodiscard]] double mesh(UInt128 squares) const {
    return data_cells == 0 ? 0 : area(static_cast<double>(squares) / static_cast<double>(data_cells));
  }
};

std::string to_json(const Findings& findings);
std::string to_summary(const Findings& findings);

const char* name_of(LockedDoor::Reason reason);

}  // namespace gridreach::detail
