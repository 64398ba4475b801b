// Lays the cells of a tile map in a scene.
#pragma once

#include <vector>

#include "formats/godot/tile_set.hpp"

namespace gridreach::detail {

/// A layer for each of the node's own, even if that is empty. `placement` is the node's transform. Throws InputError if
/// that does not keep the cells upright; the message does not name the node.
std::vector<GridLayer> layers_of_tile_map(const GodotNode& node, const GodotTileSet& tiles, const Transform& placement);

}  // namespace gridreach::detail
