// What a GDScript file declares: its name, its base, and its exported properties. It is never run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "formats/godot/variant.hpp"

namespace gridreach::detail {

/// By value. It is empty for an enum whose values are not all literals.
using EnumNames = std::map<Index, std::string>;

struct ExportedProperty {
  std::optional<Variant> initial{};  ///< empty if it is not a literal
  std::string type{};
  std::optional<EnumNames> enum_names{};  ///< set if its type is an enum
};

struct Script {
  std::string class_name{};
  Variant base{};  ///< a word for a class, or a text for a path
  std::map<std::string, ExportedProperty> exports{};
  std::map<std::string, EnumNames> enums{};
};

/// Completes a property whose type is one of these enums, or an enum of the engine or of another script.
void resolve_enum(ExportedProperty& property, const std::map<std::string, EnumNames>& enums);

/// Reads Godot 3's and Godot 4's syntax, and passes over what it does not understand.
Script read_script(std::string_view source);

}  // namespace gridreach::detail
