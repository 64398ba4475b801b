// Where nodes lie, and their collision shapes.
#pragma once

#include <vector>

#include "formats/godot/node_tree.hpp"
#include "formats/shape.hpp"

namespace gridreach::detail {

bool is_node_2d(const GodotNode& node);
bool is_physics_body(const GodotNode& node);

/// From the node's own coordinates to the scene's. `of_parent` is the same for its parent.
Transform transform_of_node(const GodotNode& node, const Transform& of_parent);

/// Of a value such as Transform2D(1, 0, 0, 1, 8, 8). Any other value moves nothing.
Transform transform_in(const Variant& value);

/// Adds the outline of a Shape2D, unless it has no inside and no ends, as a ray has.
void add_shape_resource(const GodotSection* resource, bool is_godot_3, const Transform& placement,
                        std::vector<Shape>& shapes);

/// The node's own collision shapes; or else those of its children that are bodies; or else the point where it is.
std::vector<Shape> shapes_of_node(GodotProject& project, const GodotNode& node, bool is_godot_3,
                                  const Transform& placement);

}  // namespace gridreach::detail
