#include "formats/godot/node_shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace gridreach::detail {
namespace {

bool is_control(const GodotNode& node) {
  constexpr std::array endings{"Control", "Container", "Rect", "Panel", "Label", "Button"};
  return std::ranges::any_of(endings, [&](const char* ending) { return node.type.ends_with(ending); });
}

void add_own_shapes(GodotProject& project, const GodotNode& node, bool is_godot_3, const Transform& placement,
                    std::vector<Shape>& shapes) {
  for (const GodotNode& child : node.children) {
    const Transform of_child = transform_of_node(child, placement);
    if (child.type == "CollisionShape2D")
      add_shape_resource(project.resource(child["shape"]), is_godot_3, of_child, shapes);
    std::vector<Point> corners = child.type == "CollisionPolygon2D" ? child["polygon"].points() : std::vector<Point>();
    if (corners.size() < 2) continue;
    const bool is_hollow = child["build_mode"].number() == 1 || corners.size() == 2;
    if (is_hollow) corners.push_back(corners.front());
    shapes.push_back({is_hollow ? Shape::Kind::polyline : Shape::Kind::polygon, {}, std::move(corners), of_child});
  }
}

}  // namespace

bool is_node_2d(const GodotNode& node) {
  constexpr std::array others{"TileMap",     "TileMapLayer",   "YSort",         "Sprite",         "AnimatedSprite",
                              "CanvasGroup", "CanvasModulate", "ParallaxLayer", "BackBufferCopy", "TouchScreenButton"};
  return node.type.ends_with("2D") || node.type == "NavigationPolygonInstance" ||
         std::ranges::count(others, node.type) > 0;
}

bool is_physics_body(const GodotNode& node) { return node.type.ends_with("Body2D"); }

Transform transform_in(const Variant& value) {
  if (value.text != "Transform2D" || value.items.size() != 6) return {};
  const std::vector<Point> columns = value.points();
  return columns.size() == 3 ? Transform{columns[2], columns[0], columns[1]} : Transform();
}

// A node that is not drawn, such as a plain Node, does not pass its parent's place on to its children.
Transform transform_of_node(const GodotNode& node, const Transform& of_parent) {
  const Transform outer = node["top_level"].is_true() ? Transform() : of_parent;
  if (is_control(node)) {
    const Point offset{node["offset_left"].number(node["margin_left"].number()),
                       node["offset_top"].number(node["margin_top"].number())};
    const Point scale = node["scale"].point(node["rect_scale"].point({1, 1}));
    return outer.after({offset, {scale.x, 0}, {0, scale.y}});
  }
  if (!is_node_2d(node)) return node.type == "CanvasLayer" ? transform_in(node["transform"]) : Transform();
  if (node["transform"].text == "Transform2D") return outer.after(transform_in(node["transform"]));
  // Godot stores a quarter turn as 1.5708, which would tilt a long shape off its row of cells.
  const auto unit_at = [](double angle) {
    const double quarters = angle / (std::numbers::pi / 2);
    const bool is_square = std::abs(quarters - std::round(quarters)) < 1e-4;
    return is_square ? Point{std::round(std::cos(angle)), std::round(std::sin(angle))}
                     : Point{std::cos(angle), std::sin(angle)};
  };
  const double rotation = node["rotation"].number(node["rotation_degrees"].number() * std::numbers::pi / 180);
  const Point scale = node["scale"].point({1, 1}), across = unit_at(rotation),
              down = unit_at(rotation + node["skew"].number());
  return outer.after({node["position"].point(), across * scale.x, Point{-down.y, down.x} * scale.y});
}

void add_shape_resource(const GodotSection* resource, bool is_godot_3, const Transform& placement,
                        std::vector<Shape>& shapes) {
  if (resource == nullptr) return;
  const GodotSection& shape = *resource;
  const auto add_box = [&](Shape::Kind kind, Point size) {
    size = {std::abs(size.x), std::abs(size.y)};
    shapes.push_back({kind, {-size.x / 2, -size.y / 2, size.x, size.y}, {}, placement});
  };
  const double width = 2 * shape["radius"].number(10);
  if (shape.type() == "RectangleShape2D")
    add_box(Shape::Kind::rectangle, shape["size"].point(shape["extents"].point({10, 10}) * 2));
  if (shape.type() == "CircleShape2D") add_box(Shape::Kind::ellipse, {width, width});
  if (shape.type() == "CapsuleShape2D")  // Godot 3's height leaves out the two round ends
    add_box(Shape::Kind::capsule,
            {width, is_godot_3 ? shape["height"].number(20) + width : shape["height"].number(30)});
  if (shape.type() == "SegmentShape2D")
    shapes.push_back({Shape::Kind::polyline, {}, {shape["a"].point(), shape["b"].point({0, 10})}, placement});
  if (shape.type() == "ConvexPolygonShape2D" && shape["points"].points().size() > 2)
    shapes.push_back({Shape::Kind::polygon, {}, shape["points"].points(), placement});
  const std::vector<Point> ends = shape["segments"].points();
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2)
    shapes.push_back({Shape::Kind::polyline, {}, {ends[i], ends[i + 1]}, placement});
}

std::vector<Shape> shapes_of_node(GodotProject& project, const GodotNode& node, bool is_godot_3,
                                  const Transform& placement) {
  std::vector<Shape> shapes;
  add_own_shapes(project, node, is_godot_3, placement, shapes);
  if (!shapes.empty()) return shapes;
  for (const GodotNode& child : node.children) {
    if (is_physics_body(child) && child.scenes.empty())
      add_own_shapes(project, child, is_godot_3, transform_of_node(child, placement), shapes);
  }
  if (shapes.empty()) shapes.push_back({.placement = placement});
  return shapes;
}

}  // namespace gridreach::detail
