// A legend: rules that say what a project's characters, values, colours, tiles and objects mean.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "formats/input.hpp"
#include "formats/legend/rule.hpp"

namespace gridreach::detail {

/// Things that the legend itself puts on a map, one on each cell.
struct LegendPlace {
  std::vector<Pos> cells;
  std::string map, name;  ///< either may be empty
  Rule rule;              ///< it has no matcher
};

struct Legend {
  /// Throws InputError, with the line.
  explicit Legend(const Input& input);

  std::string name;  ///< of its file
  std::vector<Rule> rules;
  std::vector<LegendPlace> places;
  bool is_inline = false;  ///< its rules are written as rule = [{...}], and not under [[rule]]
  Meaning empty = Meaning::floor;
  bool is_icy = false;  ///< `empty` is "ice": so is each open cell that no rule makes floor
  bool names_empty = false;
  std::optional<Point> cell;           ///< the width and height of a cell, for scenes with no tile layer
  Index line_of_unanswered_empty = 0;  ///< the line of `empty = "?"`, or 0 if there is none

  /// Is this true of some rule, or of some place's?
  [[nodiscard]] bool has_rule(const std::function<bool(const Rule&)>& test) const {
    return std::ranges::any_of(rules, test) || std::ranges::any_of(places, test, &LegendPlace::rule);
  }
};

}  // namespace gridreach::detail
