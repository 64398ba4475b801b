// A legend: rules that say what a project's characters, values, colours, tiles and objects mean.
#pragma once

#include <string>
#include <vector>

#include "formats/input.hpp"
#include "formats/legend/rule.hpp"

namespace gridreach::detail {

struct Legend {
  /// Throws InputError, with the line.
  explicit Legend(const Input& input);

  std::string name;  ///< of its file
  std::vector<Rule> rules;
  bool is_inline = false;  ///< its rules are written as rule = [{...}], and not under [[rule]]
  Meaning empty = Meaning::floor;
  Index line_of_unanswered_empty = 0;  ///< the line of `empty = "?"`, or 0 if there is none
};

/// Lists the values that may replace a "?" in this field, and what they mean.
std::string choices_for(std::string_view field);

/// "#RRGGBB"
std::string colour_text(std::uint32_t rgb);

/// As a TOML string, on one line.
std::string toml_string(const std::string& text);

}  // namespace gridreach::detail
