// The words of a legend. The reader, the drafts and the manual's reference all use these tables.
#pragma once

#include <string>
#include <vector>

#include "formats/legend/rule.hpp"

namespace gridreach::detail {

struct LegendField {
  enum class Role : std::uint8_t {
    top,      ///< it stands outside all rules
    matcher,  ///< it says what a rule matches
    effect,   ///< it says what the matched things mean
  };
  /// A field of a mark in map/mark_fields.hpp is a flag or a condition, and needs no code of its own in the reader.
  enum class OfMark : std::uint8_t { no, flag, condition };

  std::string_view name;
  Role role;
  std::string_view help;
  Texts meanings{};            ///< the values of `is` that it goes with; empty for any
  std::string_view choices{};  ///< what may replace a "?" in it
  OfMark of_mark = OfMark::no;
};

const std::vector<LegendField>& legend_fields();
/// Returns null if there is no such field.
const LegendField* legend_field(std::string_view name);

/// Does this field of a rule say what the rule matches?
bool is_a_matcher(std::string_view field);

/// Lists the values that may replace a "?" in this field, and what they mean.
std::string choices_for(std::string_view field);

/// What a value of `is` makes of a thing, in one or two sentences.
std::string_view help_for(Meaning meaning);

}  // namespace gridreach::detail
