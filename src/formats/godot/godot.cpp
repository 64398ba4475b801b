#include "formats/godot/godot.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/words.hpp"
#include "formats/editors/editor_file.hpp"
#include "formats/godot/node_shapes.hpp"
#include "formats/godot/node_thing.hpp"
#include "formats/godot/tile_layers.hpp"

namespace gridreach::detail {
namespace {

bool needs_a_rule(const GodotNode& node) {
  return !is_tile_map(node) && (!node.scenes.empty() || !node.groups.empty() || is_physics_body(node) ||
                                node.type == "Area2D" || node.type == "Marker2D" || node.type == "Position2D");
}

class GodotSceneReader {
 public:
  explicit GodotSceneReader(const Source& source)
      : input_(source.input),
        project_(input_),
        trees_(project_),
        file_(input_, source.text,
              project_.folder()->scene_path().empty() ? "res://" : folder_of(project_.folder()->scene_path())),
        is_godot_3_(value_in(file_.sections.front().heading, "format").number() == 2) {}

  Scene read() && {
    const GodotNode root = trees_.of_file(file_, project_.folder()->scene_path());
    visit(root, ".", {}, -1);
    if (scene_.layers.empty())
      input_.fail(
          "this scene has no TileMap or TileMapLayer, so it has no grid; name a level's scene, or add a tile map that "
          "gives the size of a cell");
    const auto has_tiles = [](const GridLayer& layer) { return !layer.patches.empty(); };
    const auto drawn = std::ranges::find_if(scene_.layers, has_tiles);
    const GridLayer& first = drawn != scene_.layers.end() ? *drawn : scene_.layers[0];
    scene_.cell = first.cell;
    scene_.origin = first.corner;
    scene_.levels.push_back(
        {"", "", box_of_tiles().value_or(Box{first.corner.x, first.corner.y, first.cell.x, first.cell.y})});
    scene_.is_unbounded = scene_.is_from_editor = true;
    scene_.resolve_path = [folder = project_.folder()](const std::string& name) {
      const std::string whole = name.find("://") == std::string::npos ? folder_of(folder->scene_path()) + name : name;
      const std::optional<std::string> path =
          folder->inside(name.starts_with("uid://") ? folder->path_of(name) : whole);
      const bool is_inside = path && folder->inside(*path + ".tscn");
      return is_inside ? folder->relative_to_scene(*path) : "";
    };
    return std::move(scene_);
  }

 private:
  // `parent` is the nearest object above the node.
  void visit(const GodotNode& node, const std::string& path, const Transform& of_parent, Index parent) {
    constexpr double farthest = 1e9;
    const Transform placement = transform_of_node(node, of_parent);
    for (const Point part : {placement.origin, placement.x_axis, placement.y_axis}) {
      if (!(std::abs(part.x) + std::abs(part.y) < farthest))
        input_.fail(cat("the node ", in_quotes(path), " is too far away, or too large"));
    }
    if (is_tile_map(node)) add_tile_map(node, path, placement);
    const bool is_a_shape = node.type.starts_with("Collision");
    if (!parents_.empty() && is_node_2d(node) && !is_tile_map(node) && (!is_a_shape || needs_a_rule(node))) {
      SceneObject& object = scene_.objects.emplace_back();
      object.thing = thing_of_node(project_, node, path);
      object.thing.layers = parents_;
      object.id = path;
      object.label = cat(object.thing.classes[0], ' ', in_quotes(path));
      object.shapes = shapes_of_node(project_, node, is_godot_3_, placement);
      object.parent = std::exchange(parent, std::ssize(scene_.objects) - 1);
      object.is_optional = !needs_a_rule(node);
    }
    if (parents_.size() > 200) input_.fail("with its instances, its nodes are nested more than 200 deep");
    parents_.push_back(node.name);
    for (const GodotNode& child : node.children)
      visit(child, path == "." ? child.name : cat(path, '/', child.name), placement, parent);
    parents_.pop_back();
  }

  void add_tile_map(const GodotNode& node, const std::string& path, const Transform& placement) {
    project_.resource(node["tile_set"]);  // an error in that file names its own place
    try {
      const GodotTileSet tiles(project_, trees_, node, is_godot_3_);
      std::ranges::move(layers_of_tile_map(node, tiles, placement), std::back_inserter(scene_.layers));
    } catch (const InputError& error) {
      input_.fail(cat("the tile map ", in_quotes(path == "." ? node.name : path), ": ", error.what()));
    }
  }

  [[nodiscard]] std::optional<Box> box_of_tiles() const {
    Point low{HUGE_VAL, HUGE_VAL}, high = low * -1;
    for (const GridLayer& layer : scene_.layers) {
      layer.for_each_tile([&](const GridLayer::Patch& patch, Pos at, std::size_t /*kind*/) {
        const Point corner = patch.corner + Point{static_cast<double>(at.col) * layer.cell.x,
                                                  static_cast<double>(at.row) * layer.cell.y};
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
        high = {std::max(high.x, corner.x + layer.cell.x), std::max(high.y, corner.y + layer.cell.y)};
      });
    }
    return low.x < high.x ? std::optional(Box{low.x, low.y, high.x - low.x, high.y - low.y}) : std::nullopt;
  }

  const Input& input_;
  GodotProject project_;
  NodeTrees trees_;
  ResourceFile file_;
  bool is_godot_3_;
  std::vector<std::string> parents_;
  Scene scene_;
};

}  // namespace

bool looks_like_godot_scene(const Source& source) { return looks_like_godot_text(source.text); }

Scene read_godot_scene(const Source& source, Shade /*shade*/) {
  refuse_options_for_numbers(source);
  return GodotSceneReader(source).read();
}

Map refuse_godot_scene(const Source& source) {
  GodotSceneReader(source).read();
  refuse_without_legend(source.input);
}

}  // namespace gridreach::detail
