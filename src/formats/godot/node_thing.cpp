#include "formats/godot/node_thing.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/words.hpp"
#include "formats/text/numerals.hpp"

namespace gridreach::detail {
namespace {

// Larger arrays are tiles, meshes or pictures.
constexpr std::size_t most_values_of_a_property = 4096;

// A unique name, such as %Door, stays a name, and so does the end of a path from outside the scene.
std::string follow_node_path(const std::string& from, const std::string& path) {
  const std::string nodes = path.substr(0, path.find(':'));
  if (nodes.empty()) return "";
  if (nodes.starts_with('%') || nodes.starts_with('/')) return nodes.substr(nodes.find_last_of("/%") + 1);
  std::string whole = std::filesystem::path(from + '/' + nodes).lexically_normal().generic_string();
  if (whole.ends_with('/')) whole.pop_back();
  return whole;
}

// Godot writes 3.0 for a float, and 3 in a vector. Both are the name 3.
std::string text_of_variant(const Variant& value) {
  const double number = value.number(NAN);
  if (!std::isnan(number) && !to_integer(value.text)) return cat(number);
  if (value.kind == Variant::Kind::file && value.text.empty()) return value.uid;
  if (value.kind != Variant::Kind::call) return value.text;
  std::vector<std::string> parts;
  parts.reserve(value.items.size());
  for (const Variant& item : value.items)
    parts.push_back(item.kind == Variant::Kind::call ? item.text : text_of_variant(item));
  return list(parts, SIZE_MAX, ",");
}

void add_values(const Variant& value, const std::string& path, Property& property) {
  const bool is_packed = value.kind == Variant::Kind::call && value.text.ends_with("Array");
  if (value.kind == Variant::Kind::list || is_packed) {
    for (const Variant& item : value.items) add_values(item, path, property);
    return;
  }
  const bool is_node_path = value.kind == Variant::Kind::call && value.text == "NodePath";
  const std::string text = is_node_path ? follow_node_path(path, text_of_variant(value)) : text_of_variant(value);
  if (is_node_path) property.refers = Property::Refers::yes;
  if (!text.empty()) property.values.push_back(text);
}

void add_without_members(const std::string& name, const Variant& value, const std::string& path,
                         Properties& properties) {
  Property& property = properties[name] = {};
  if (value.items.size() <= most_values_of_a_property) add_values(value, path, property);
  if (value.kind != Variant::Kind::call || (value.text != "Vector2" && value.text != "Vector2i")) return;
  properties[name + ".x"] = {{cat(value.point().x)}};
  properties[name + ".y"] = {{cat(value.point().y)}};
}

void add_stored_properties(const GodotNode& node, const std::string& path, Properties& properties) {
  constexpr std::string_view metadata = "metadata/";
  for (const auto& [name, value] : node.properties) {
    if (name == "__meta__") {
      for (std::size_t i = 0; i + 1 < value->items.size(); i += 2) {
        if (!value->items[i].text.starts_with('_'))
          add_godot_property(value->items[i].text, value->items[i + 1], path, properties);
      }
    } else if (name != "script" && !name.starts_with("metadata/_") && !name.ends_with("tile_data") &&
               name != "tile_map_data") {
      add_godot_property(name.starts_with(metadata) ? name.substr(metadata.size()) : name, *value, path, properties);
    }
  }
  for (const std::string& receiver : node.signalled) {
    Property& connections = properties["connections"];
    connections.refers = Property::Refers::yes;
    connections.values.push_back(follow_node_path(path, receiver));
  }
}

}  // namespace

void add_godot_property(const std::string& name, const Variant& value, const std::string& path,
                        Properties& properties) {
  add_without_members(name, value, path, properties);
  for (std::size_t i = 0; value.kind == Variant::Kind::dictionary && i + 1 < value.items.size(); i += 2)
    add_without_members(cat(name, '.', value.items[i].text), value.items[i + 1], path, properties);
  if (value.resource == nullptr || !value.resource->properties.contains("script")) return;
  for (const auto& [member, of_member] : value.resource->properties) {
    if (member != "script") add_without_members(cat(name, '.', member), of_member, path, properties);
  }
}

Thing thing_of_node(GodotProject& project, const GodotNode& node, const std::string& path) {
  const ScriptClass& script = project.script(node["script"]);
  Thing thing{.name = node.name, .node_type = node.type, .has_unknown_defaults = !script.is_whole};
  for (const std::vector<std::string>& names : {node.scenes, script.names, node.groups, {node.type}}) {
    for (const std::string& name : names) {
      if (!name.empty() && std::ranges::count(thing.classes, name) == 0) thing.classes.push_back(name);
    }
  }
  for (const auto& [name, exported] : script.exports) {
    exported.initial ? add_godot_property(name, *exported.initial, path, thing.properties)
                     : thing.unknown_properties.push_back(name);
  }
  add_stored_properties(node, path, thing.properties);
  for (auto& [name, property] : thing.properties) {
    const std::string whole = name.substr(0, name.find('.'));
    const bool is_of_script = script.exports.contains(whole) || (!script.is_whole && whole != "position");
    property.is_built_in = !is_of_script && node.properties.contains(whole);
  }
  for (const auto& [name, exported] : script.exports) {
    const auto property = thing.properties.find(name);
    if (!exported.enum_names || property == thing.properties.end()) continue;
    if (exported.enum_names->empty()) property->second.unknown_type = exported.type;
    for (const std::string& value : property->second.values) {
      const auto known = exported.enum_names->find(to_integer(value).value_or(INT64_MIN));
      if (known != exported.enum_names->end()) property->second.enum_names.push_back(known->second);
    }
  }
  return thing;
}

}  // namespace gridreach::detail
