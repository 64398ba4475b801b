// Writes a legend's text: single values, and edits that change one rule and leave the rest as it is.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/named.hpp"
#include "gridreach/map.hpp"

namespace gridreach::detail {

/// Names and their values as TOML, in the order of the text.
using RuleFields = std::vector<std::pair<std::string, std::string>>;

/// The value of an open question.
inline constexpr std::string_view unanswered = R"("?")";

/// Empty if there is no such field.
std::string value_in(const RuleFields& fields, std::string_view name);

struct LegendFields {
  RuleFields top;  ///< those outside all rules, such as `empty`
  std::vector<RuleFields> rules;
};

struct LegendEdit {
  enum class Kind : std::uint8_t {
    change,  ///< sets fields of the rule, and removes those whose value is empty
    insert,  ///< adds a rule before it, or at the end if there is no such rule
    top,     ///< sets fields outside all rules
  };
  Kind kind;
  Index rule;
  RuleFields fields;
};

inline constexpr WordTable<LegendEdit::Kind, 3> edit_words{
    {{"change", LegendEdit::Kind::change}, {"insert", LegendEdit::Kind::insert}, {"top", LegendEdit::Kind::top}}};

/// Both take the text of a valid legend, with "\n" at its line ends.
LegendFields fields_of_legend(const std::string& text);
/// Comments within the rule that it changes are lost.
std::string edited_legend(const std::string& text, const LegendEdit& edit);

/// "#RRGGBB"
std::string colour_text(std::uint32_t rgb);
/// As a TOML string, on one line.
std::string toml_string(const std::string& text);
/// As a TOML key, in quotes only if it needs them.
std::string toml_key(const std::string& name);

}  // namespace gridreach::detail
