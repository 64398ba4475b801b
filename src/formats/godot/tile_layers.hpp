// Lays the cells of a tile map in a scene.
#pragma once

#include <vector>

#include "formats/godot/tile_set.hpp"

namespace gridreach::detail {

/// A cell in which Godot puts an instance of a scene.
struct SceneTile {
  const Variant* scene;
  Thing thing;  ///< with the layers, tile set, tile and flips of the cell
  Pos at;
  Transform placement;  ///< from the centre of the cell
};

/// A layer for each of the node's own, even if that is empty. Scene tiles are left out of them, and added to
/// `scene_tiles`. `placement` is the node's transform. Throws InputError if that does not keep the cells upright; the
/// message does not name the node.
std::vector<GridLayer> layers_of_tile_map(const GodotNode& node, const GodotTileSet& tiles, const Transform& placement,
                                          std::vector<SceneTile>& scene_tiles);

}  // namespace gridreach::detail
