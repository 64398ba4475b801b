// The cells of a TileMap or a TileMapLayer, in the three forms that Godot has stored them in.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/godot/node_tree.hpp"

namespace gridreach::detail {

struct GodotTile {
  std::int32_t source = 0;     ///< in Godot 3, the tile's id
  std::uint16_t x = 0, y = 0;  ///< in its atlas
  std::uint16_t alternative = 0;
  /// The tile is transposed first.
  bool is_transposed = false, is_flipped_across = false, is_flipped_down = false;
  auto operator<=>(const GodotTile&) const = default;
};

struct GodotCell {
  Pos at;
  GodotTile tile;
};

struct GodotCellLayer {
  std::string name;  ///< empty if it has only its node's
  std::vector<GodotCell> cells;
};

inline bool is_tile_map(const GodotNode& node) { return node.type == "TileMap" || node.type == "TileMapLayer"; }

/// From the bottom layer up. Throws InputError, whose message does not name the node.
std::vector<GodotCellLayer> read_cell_layers(const GodotNode& node);

}  // namespace gridreach::detail
