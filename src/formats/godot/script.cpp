#include "formats/godot/script.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/words.hpp"
#include "formats/text/numerals.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

// The end of the string that begins here.
std::size_t end_of_script_string(std::string_view source, std::size_t start) {
  const std::string_view triple = source.substr(start, 3);
  const std::string_view quote = triple == R"(""")" || triple == "'''" ? triple : triple.substr(0, 1);
  std::size_t at = start + quote.size();
  while (at < source.size() && !source.substr(at).starts_with(quote)) at += source[at] == '\\' ? 2 : 1;
  return std::min(at + quote.size(), source.size());
}

// The statements that are not indented, each on one line and without its comment.
std::vector<std::string> top_level_statements(std::string_view source) {
  std::vector<std::string> statements(1);
  Index depth = 0;
  for (std::size_t at = 0; at < source.size();) {
    const char c = source[at];
    std::size_t end = at + 1;
    if (c == '#') {
      end = std::min(source.find('\n', at), source.size());
    } else if (c == '\n' && depth <= 0 && !statements.back().ends_with('\\')) {
      statements.emplace_back();
      depth = 0;
    } else if (c != '\r') {
      if (c == '"' || c == '\'') end = end_of_script_string(source, at);
      if (c == '\n' && statements.back().ends_with('\\')) statements.back().pop_back();
      depth += int{c == '(' || c == '[' || c == '{'} - int{c == ')' || c == ']' || c == '}'};
      statements.back() += source.substr(at, end - at);
    }
    at = end;
  }
  std::erase_if(statements, [](const std::string& one) { return one.empty() || is_blank(one[0]); });
  return statements;
}

class ScriptReader {
 public:
  Script read(std::string_view source) && {
    const std::vector<std::string> statements = top_level_statements(source);
    for (const bool reads_variables : {false, true}) {
      for (const std::string& statement : statements) {
        try {
          VariantReader reader(statement);
          read_statement(reader, reads_variables);
        } catch (const VariantReader::Error&) {
          hint_.reset();
        }
      }
    }
    return std::move(script_);
  }

 private:
  using EnumNames = std::map<Index, std::string>;

  // Enums and constants may be declared after the variables that use them, so those come in a second pass.
  void read_statement(VariantReader& reader, bool reads_variables) {
    while (!reader.rest().empty()) {
      const Variant word = reader.value();
      const bool is_heading = word.text.ends_with("group") || word.text.ends_with("category");
      if (word.text == "class_name") {
        script_.class_name = reader.name();
      } else if (word.text == "extends") {
        script_.base = reader.value();
      } else if (word.text == "export" || (word.text.starts_with("@export") && !is_heading)) {
        hint_ = word;
      } else if (!word.text.starts_with('@') && word.text != "onready" && word.text != "tool") {
        const std::optional<Variant> hint = std::exchange(hint_, std::nullopt);
        if (word.text == "var" && hint && reads_variables) read_export(reader, *hint);
        if (word.text == "enum" && !reads_variables) read_enum(reader);
        if (word.text == "const" && !reads_variables) read_constant(reader);
        return;
      }
    }
  }

  void read_enum(VariantReader& reader) {
    const std::string name = reader.rest().starts_with('{') ? "" : reader.name();
    reader.take('{');
    for (Index next = 0; !reader.take('}'); reader.take(',')) {
      const std::string member = reader.name();
      const std::optional<Index> value = reader.take('=') ? to_integer(reader.name()) : next;
      if (!value || *value == INT64_MAX || (!reader.rest().starts_with(',') && !reader.rest().starts_with('}'))) return;
      enums_[name].emplace(*value, member);
      constants_[name.empty() ? member : cat(name, '.', member)] = {Variant::Kind::word, cat(*value)};
      next = *value + 1;
    }
  }

  void read_constant(VariantReader& reader) {
    const std::string name = reader.name();
    read_type(reader);
    if (const std::optional<Variant> value = reader.take('=') ? literal(reader) : std::nullopt)
      constants_[name] = *value;
  }

  static std::string read_type(VariantReader& reader) {
    if (!reader.take(':') || reader.rest().empty() || reader.rest().starts_with('=')) return "";
    std::string type = reader.name();
    if (reader.rest().starts_with('[')) reader.value();
    return type;
  }

  void read_export(VariantReader& reader, const Variant& hint) {
    ExportedProperty& property = script_.exports[reader.name()] = {};
    std::string type = read_type(reader);
    const bool is_old = hint.text == "export";
    if (type.empty() && is_old && !hint.items.empty()) type = hint.items[0].text;
    if (type.empty() && hint.text == "@export_enum") type = "int";
    const bool has_value = reader.take('=');
    if (type.empty()) type = reader.rest().substr(0, reader.rest().find('.'));
    if (!type.empty() && enums_.contains(type)) property.enum_names = enums_.at(type);
    if (type == "int" && (is_old || hint.text == "@export_enum")) property.enum_names = names_in_hint(hint);
    property.initial = has_value ? literal(reader) : zero_of(property.enum_names.empty() ? type : "int");
  }

  // Each is like "Red", or "Red:5".
  static EnumNames names_in_hint(const Variant& hint) {
    EnumNames names;
    Index next = 0;
    for (const Variant& item : hint.items) {
      if (item.text == "FLAGS") return {};
      if (item.kind != Variant::Kind::text) continue;
      const std::size_t colon = item.text.find(':');
      if (colon != std::string::npos)
        next = std::min<Index>(to_integer(item.text.substr(colon + 1)).value_or(next), INT32_MAX);
      names.emplace(next++, item.text.substr(0, colon));
    }
    return names;
  }

  // A type with a dot in it is an enum of another script, and so a number.
  static Variant zero_of(const std::string& type) {
    const Variant zero{Variant::Kind::word, "0"};
    if (type == "bool") return {Variant::Kind::word, "false"};
    if (type.starts_with("Vector2")) return {Variant::Kind::call, type, {zero, zero}};
    return type == "int" || type == "float" || type.find('.') != std::string::npos ? zero : Variant();
  }

  std::optional<Variant> literal(VariantReader& reader) const {
    Variant value = reader.value();
    const std::string_view rest = reader.rest();
    const bool is_whole = rest.empty() || rest.starts_with(':') || rest.starts_with("setget");
    return is_whole && resolve(value) ? std::optional(std::move(value)) : std::nullopt;
  }

  // Replaces the names of constants. Returns false if the value needs code to run.
  bool resolve(Variant& value) const {
    using enum Variant::Kind;
    if (value.kind == word && constants_.contains(value.text)) {
      value = constants_.at(value.text);
      return value.items.size() <= 2 && std::ranges::all_of(value.items, &std::vector<Variant>::empty, &Variant::items);
    }
    if (value.kind == word && value.text.starts_with("Vector2") && value.text.ends_with(".ZERO"))
      value = zero_of("Vector2");
    if (value.kind == word) return value.text == "true" || value.text == "false" || to_number(value.text);
    if (value.kind == call && value.text == "preload" && value.items.size() == 1) value = {text, value.items[0].text};
    const bool is_plain =
        value.text == "Vector2" || value.text == "Vector2i" || value.text == "NodePath" || value.text == "Color";
    return (value.kind != call || is_plain) &&
           std::ranges::all_of(value.items, [&](Variant& item) { return resolve(item); });
  }

  Script script_;
  std::optional<Variant> hint_;  // the export annotation that waits for its variable
  std::map<std::string, EnumNames> enums_;
  Variants constants_;
};

}  // namespace

Script read_script(std::string_view source) {
  return ScriptReader().read(source.starts_with("\xEF\xBB\xBF") ? source.substr(3) : source);
}

}  // namespace gridreach::detail
