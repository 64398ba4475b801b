#include "formats/legend/faults.hpp"

#include <array>
#include <vector>

#include "base/words.hpp"
#include "formats/legend/legend.hpp"
#include "formats/legend/legend_fields.hpp"
#include "formats/text/characters.hpp"

namespace gridreach::detail {
namespace {

// Wraps a long list over several lines.
std::string toml_list(const Texts& entries) {
  constexpr std::size_t most_columns = 110;
  if (entries.size() == 1) return entries[0];
  std::string text = "[";
  for (const std::string& entry : entries) {
    if (text.size() > 1) text += text.size() - (text.rfind('\n') + 1) + entry.size() > most_columns ? ",\n  " : ", ";
    text += entry;
  }
  return text + ']';
}

}  // namespace

void Faults::add(Fault kind, const std::string& key, const std::string& sentence) {
  sentences_[kind].emplace(key, sentence);
}

void Faults::add(const MissingRule& rule, Index count, const std::string& example) {
  missing_.try_emplace(rule, Found{0, example}).first->second.count += count;
}

void Faults::add(const Faults& other) {
  for (const auto& [kind, some] : other.sentences_) sentences_[kind].insert(some.begin(), some.end());
  for (const auto& [rule, found] : other.missing_) add(rule, found.count, found.example);
  files_.insert(other.files_.begin(), other.files_.end());
  if (other.files_.empty()) return;
  legend_ = other.legend_;
  is_inline_ = other.is_inline_;
}

void Faults::add_file(const std::string& name, const Legend& legend) {
  files_.insert(name);
  legend_ = legend.name;
  is_inline_ = legend.is_inline;
}

// If only a few rules are missing, each is printed separately. Otherwise, those with the same matcher are merged.
std::string Faults::rules_to_paste() const {
  constexpr std::size_t most_rules = 6;
  std::string text;
  Texts names;
  Index count = 0;
  for (auto entry = missing_.begin(); entry != missing_.end(); ++entry) {
    const auto& [rule, found] = *entry;
    names.push_back(printable(rule.name));
    count += found.count;
    const auto next = std::next(entry);
    if (missing_.size() > most_rules && next != missing_.end() && next->first.by == rule.by &&
        next->first.layer == rule.layer)
      continue;
    const std::string note = names.size() > 1 ? " in all; give those that differ in meaning a rule of their own"
                                              : (count == 1 ? ": " : ", such as ") + printable(found.example);
    Texts fields{cat(rule.matcher(), " = ", toml_list(names)), R"(is = "?")"};
    if (!rule.layer.empty()) fields.insert(fields.begin(), "layer = " + printable(rule.layer));
    text += is_inline_ ? cat("\n{ ", list(fields), " },  # ", count, note)
                       : cat("\n[[rule]]  # ", count, note, '\n', list(fields, 3, "\n"));
    names.clear();
    count = 0;
  }
  return text;
}

std::string Faults::message() const {
  constexpr std::array headings{R"(The legend has open questions. Put an answer in place of each "?":)",
                                "These names seem to be misspelled:",
                                "These references lead to nothing, or to more than one thing:",
                                "These need types or defaults that cannot be read:",
                                "These cannot be put on the map:",
                                "These values have no rule:"};
  const std::size_t most_listed = sentences_.size() + (missing_.empty() ? 0 : 1) > 2 ? 4 : 10;
  std::string text = printable(cat(list(files_, 3), ": the legend ", legend_, " leaves some things unclear."));
  for (const auto& [kind, some] : sentences_) {
    text += cat('\n', headings[static_cast<std::size_t>(kind)]);
    std::size_t listed = 0;
    for (const auto& [key, sentence] : some) {
      if (listed++ < most_listed) text += "\n  " + printable(sentence);
    }
    if (some.size() > most_listed) text += cat("\n  and ", some.size() - most_listed, " more");
  }
  if (missing_.empty()) return text;
  return cat(text, R"(
No rule matches the following. Add these rules at the end of the legend, with a meaning in place of each "?":
)",
             choices_for("is"), '.', rules_to_paste());
}

}  // namespace gridreach::detail
