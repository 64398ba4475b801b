// What a GDScript file declares: its name, its base, and its exported properties. It is never run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "formats/godot/variant.hpp"

namespace gridreach::detail {

struct ExportedProperty {
  std::optional<Variant> initial{};           ///< empty if it is not a literal
  std::map<Index, std::string> enum_names{};  ///< if its type is an enum of the same script
};

struct Script {
  std::string class_name{};
  Variant base{};  ///< a word for a class, or a text for a path
  std::map<std::string, ExportedProperty> exports{};
};

/// Reads Godot 3's and Godot 4's syntax, and passes over what it does not understand.
Script read_script(std::string_view source);

}  // namespace gridreach::detail
