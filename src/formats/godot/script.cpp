#include "formats/godot/script.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <array>
#include <charconv>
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
    } else if (c == ';' && depth <= 0 && !statements.back().empty() && !is_blank(statements.back()[0])) {
      statements.emplace_back();
      end = std::min(source.find_first_not_of(" \t", end), source.size());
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

// GDScript also writes 0x10, 0b11 and 1_000.
std::optional<Index> script_integer(std::string text) {
  std::erase(text, '_');
  const int base = text.starts_with("0x") ? 16 : (text.starts_with("0b") ? 2 : 10);
  if (base == 10) return to_integer(text);
  Index value = 0;
  const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// Reads a word, with its arguments if those are plain values. Others, such as those of @export_range(0, 60 * 5), are
// passed over, but for the first if that is a word.
Variant read_keyword(VariantReader& reader) {
  const std::string_view start = reader.rest();
  try {
    return reader.value();
  } catch (const VariantReader::Error&) {
    const std::size_t open = start.find('(');
    std::size_t at = open;
    for (Index depth = 0; at < start.size() && (at == open || depth > 0);) {
      depth += int{start[at] == '('} - int{start[at] == ')'};
      at = start[at] == '"' || start[at] == '\'' ? end_of_script_string(start, at) : at + 1;
    }
    if (open == std::string_view::npos) throw;
    const std::string_view first = start.substr(open + 1, start.find_first_of(",)", open) - open - 1);
    reader = VariantReader(start.substr(at));
    return {Variant::Kind::call,
            std::string(trim(start.substr(0, open))),
            {{Variant::Kind::word, std::string(trim(first))}}};
  }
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
  // Enums and constants may be declared after the variables that use them, so those come in a second pass.
  void read_statement(VariantReader& reader, bool reads_variables) {
    while (!reader.rest().empty()) {
      const Variant word = read_keyword(reader);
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
    EnumNames names;
    script_.enums[name] = {};
    for (Index next = 0; !reader.take('}'); reader.take(',')) {
      const std::string member = reader.name();
      const std::optional<Index> value = reader.take('=') ? read_enum_value(reader) : next;
      if (!value || *value == INT64_MAX || (!reader.rest().starts_with(',') && !reader.rest().starts_with('}'))) return;
      names.emplace(*value, member);
      constants_[name.empty() ? member : cat(name, '.', member)] = {Variant::Kind::word, cat(*value)};
      next = *value + 1;
    }
    script_.enums[name] = std::move(names);
  }

  // A number, or a flag such as 1 << 3.
  static std::optional<Index> read_enum_value(VariantReader& reader) {
    std::string text = reader.name();
    while (text.ends_with('<') || reader.rest().starts_with('<')) text += reader.name();
    const std::optional<Index> shift = text.starts_with("1<<") ? to_integer(text.substr(3)) : std::nullopt;
    return shift && *shift >= 0 && *shift < 63 ? Index{1} << *shift : script_integer(text);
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
    const std::string before_dot(reader.rest().substr(0, reader.rest().find('.')));
    if (type.empty() && !before_dot.empty() && script_.enums.contains(before_dot)) type = before_dot;
    if (type == "int" && (is_old || hint.text == "@export_enum")) {
      if (EnumNames names = names_in_hint(hint); !names.empty()) property.enum_names = std::move(names);
    }
    property.type = type;
    property.initial = has_value ? literal(reader) : zero_of(type);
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

  static Variant zero_of(const std::string& type) {
    const Variant zero{Variant::Kind::word, "0"};
    if (type == "bool") return {Variant::Kind::word, "false"};
    if (type.starts_with("Vector2")) return {Variant::Kind::call, type, {zero, zero}};
    return type == "int" || type == "float" ? zero : Variant();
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
    if (const auto integer = value.kind == word && !value.text.empty() && is_digit(value.text[0])
                                 ? script_integer(value.text)
                                 : std::nullopt)
      value.text = cat(*integer);
    if (value.kind == word) return value.text == "true" || value.text == "false" || to_number(value.text);
    if (value.kind == call && value.text == "preload" && value.items.size() == 1) value = {text, value.items[0].text};
    const bool is_plain =
        value.text == "Vector2" || value.text == "Vector2i" || value.text == "NodePath" || value.text == "Color";
    return (value.kind != call || is_plain) &&
           std::ranges::all_of(value.items, [&](Variant& item) { return resolve(item); });
  }

  Script script_;
  std::optional<Variant> hint_;  // the export annotation that waits for its variable
  Variants constants_;
};

}  // namespace

// Only an enum can be exported with a dot in its type. The engine's Key is left out: in a game it is more often a
// class.
void resolve_enum(ExportedProperty& property, const std::map<std::string, EnumNames>& enums) {
  constexpr std::array of_the_engine{"Side",
                                     "Corner",
                                     "Orientation",
                                     "ClockDirection",
                                     "HorizontalAlignment",
                                     "VerticalAlignment",
                                     "InlineAlignment",
                                     "EulerOrder",
                                     "KeyLocation",
                                     "MouseButton",
                                     "JoyButton",
                                     "JoyAxis",
                                     "MIDIMessage",
                                     "Error",
                                     "PropertyHint"};
  if (property.enum_names || property.type.empty()) return;
  if (enums.contains(property.type)) {
    property.enum_names = enums.at(property.type);
  } else if (property.type.find('.') != std::string::npos || std::ranges::count(of_the_engine, property.type) > 0) {
    property.enum_names.emplace();
  }
  if (property.enum_names && property.initial && property.initial->kind == Variant::Kind::nothing)
    property.initial = {Variant::Kind::word, "0"};
}

Script read_script(std::string_view source) {
  return ScriptReader().read(source.starts_with("\xEF\xBB\xBF") ? source.substr(3) : source);
}

}  // namespace gridreach::detail
