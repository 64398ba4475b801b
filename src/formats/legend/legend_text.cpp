#include "formats/legend/legend_text.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <sstream>

#include "base/words.hpp"
#include "formats/legend/legend_fields.hpp"
#include "formats/legend/toml.hpp"
#include "formats/text/characters.hpp"

namespace gridreach::detail {
namespace {

void make_inline(toml::table& table) {
  table.is_inline(true);
  for (auto&& [name, value] : table) {
    if (value.is_table()) make_inline(*value.as_table());
  }
}

RuleFields fields_of_table(toml::table& table) {
  std::vector<std::pair<std::string, toml::node*>> entries;
  for (auto&& [name, value] : table) {
    if (!value.is_array_of_tables()) entries.emplace_back(name.str(), &value);
  }
  std::ranges::sort(entries,
                    [](const auto& a, const auto& b) { return a.second->source().begin < b.second->source().begin; });
  RuleFields fields;
  for (const auto& [name, value] : entries) {
    if (value->is_table()) make_inline(*value->as_table());
    std::ostringstream text;
    text << toml::toml_formatter(*value, toml::format_flags::allow_unicode_strings);
    fields.emplace_back(name, text.str());
  }
  return fields;
}

// The last line that holds one of its values.
toml::source_index last_line_of(const toml::node& node) {
  if (!node.is_table() || node.as_table()->is_inline()) return node.source().end.line;
  toml::source_index last = node.source().begin.line;
  for (const auto& [name, value] : *node.as_table()) last = std::max(last, last_line_of(value));
  return last;
}

std::size_t offset_in(std::string_view text, toml::source_position position) {
  std::string_view rest = text;
  for (; position.line > 1; --position.line) rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  for (; position.column > 1 && !rest.empty(); --position.column) take_character(rest);
  return text.size() - rest.size();
}

// The start of the line, or of the comments that stand right above it.
std::size_t start_with_comments(std::string_view text, toml::source_index line) {
  while (line > 1 && text[offset_in(text, {line - 1, 1})] == '#') --line;
  return offset_in(text, {line, 1});
}

std::string as_lines(const RuleFields& fields) {
  std::string text;
  for (const auto& [name, value] : fields)
    text += cat(value == unanswered ? cat("# ", choices_for(name), '\n') : "", name, " = ", value, '\n');
  return text;
}

std::string as_inline_table(const RuleFields& fields) {
  Texts entries;
  for (const auto& [name, value] : fields) entries.push_back(cat(name, " = ", value));
  return cat("{ ", list(entries), " }");
}

RuleFields with_changes(RuleFields fields, const RuleFields& changes) {
  for (const auto& [name, value] : changes) {
    const auto known = std::ranges::find(fields, name, &RuleFields::value_type::first);
    (known != fields.end() ? *known : fields.emplace_back(name, "")).second = value;
  }
  std::erase_if(fields, [](const auto& field) { return field.second.empty(); });
  return fields;
}

std::string with_top_field(std::string text, const toml::table& root, const RuleFields::value_type& field) {
  const toml::node* old = root.get(field.first);
  if (old == nullptr) return as_lines({field}) + text;
  const toml::source_index line = old->source().begin.line;
  const bool has_own_comment =
      line > 1 && text.compare(offset_in(text, {line - 1, 1}), 2 + choices_for(field.first).size(),
                               "# " + choices_for(field.first)) == 0;
  const std::size_t first = offset_in(text, {has_own_comment ? line - 1 : line, 1});
  return text.replace(first, offset_in(text, {last_line_of(*old) + 1, 1}) - first, as_lines({field}));
}

std::string with_inline_rule(std::string text, toml::array& rules, const LegendEdit& edit) {
  toml::node* rule = edit.rule >= 0 ? rules.get(static_cast<std::size_t>(edit.rule)) : nullptr;
  const std::string added = as_inline_table(with_changes({}, edit.fields));
  if (rule == nullptr) return text.insert(offset_in(text, rules.back().source().end), ",\n  " + added);
  const std::size_t first = offset_in(text, rule->source().begin), end = offset_in(text, rule->source().end);
  if (edit.kind == LegendEdit::Kind::insert) return text.insert(first, added + ",\n  ");
  return text.replace(first, end - first,
                      as_inline_table(with_changes(fields_of_table(*rule->as_table()), edit.fields)));
}

}  // namespace

std::string value_in(const RuleFields& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &RuleFields::value_type::first);
  return found == fields.end() ? "" : found->second;
}

LegendFields fields_of_legend(const std::string& text) {
  toml::table root = toml::parse(text);
  LegendFields all{fields_of_table(root), {}};
  if (toml::array* rules = root["rule"].as_array()) {
    for (toml::node& rule : *rules) all.rules.push_back(fields_of_table(*rule.as_table()));
  }
  return all;
}

std::string edited_legend(const std::string& text, const LegendEdit& edit) {
  using enum LegendEdit::Kind;
  std::string whole = text.empty() || text.ends_with('\n') ? text : text + '\n';
  toml::table root = toml::parse(whole);
  if (edit.kind == top) return with_top_field(whole, root, edit.fields.at(0));
  toml::array* rules = root["rule"].as_array();
  if (rules != nullptr && rules->front().as_table()->is_inline()) return with_inline_rule(whole, *rules, edit);
  toml::node* rule = rules != nullptr && edit.rule >= 0 ? rules->get(static_cast<std::size_t>(edit.rule)) : nullptr;
  const std::string added = "[[rule]]\n" + as_lines(with_changes({}, edit.fields));
  if (rule == nullptr) return cat(whole, '\n', added);
  const toml::source_index header = rule->source().begin.line;
  if (edit.kind == insert) return whole.insert(start_with_comments(whole, header), added + '\n');
  const std::size_t first = offset_in(whole, {header + 1, 1}), end = offset_in(whole, {last_line_of(*rule) + 1, 1});
  return whole.replace(first, end - first, as_lines(with_changes(fields_of_table(*rule->as_table()), edit.fields)));
}

std::string colour_text(std::uint32_t rgb) {
  std::array<char, 8> text{};
  std::snprintf(text.data(), text.size(), "#%06X", rgb & 0xFFFFFF);
  return text.data();
}

std::string toml_key(const std::string& name) {
  const auto is_plain = [](char c) { return c > 0 && (std::isalnum(c) != 0 || c == '_'); };
  return !name.empty() && std::ranges::all_of(name, is_plain) ? name : toml_string(name);
}

std::string toml_string(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace gridreach::detail
