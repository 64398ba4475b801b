// What a legend sees of a node: its classes and its properties.
#pragma once

#include <string>

#include "formats/godot/node_tree.hpp"
#include "formats/scene.hpp"

namespace gridreach::detail {

/// `path` leads to the node from the scene's root, and is what a NodePath to it becomes. The layers are left empty.
Thing thing_of_node(GodotProject& project, const GodotNode& node, const std::string& path);

/// Adds a value under this name. A vector also gives its x and y, and a dictionary or a built-in resource its members,
/// as NAME.MEMBER. `path` is that of the node that has it.
void add_godot_property(const std::string& name, const Variant& value, const std::string& path, Properties& properties);

}  // namespace gridreach::detail
