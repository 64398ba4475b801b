// For keys(): a map on which nothing moves, and on which the flood reaches all that any real play could.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "play/motion/arena.hpp"

namespace gridreach::detail {

/// Blocks are taken away, and a hole that one may get to is floor. A plate becomes a key on its own cells, unless the
/// player is too light, and on those of the blocks that may get to it. If a block starts on it, its names are added to
/// `have`. A link that a block may stop is not forced.
Map with_plates_as_keys(const Map& map, Neighbourhood neighbourhood, KeyNames& have);

/// A key for a plate that these blocks may be pushed onto. The player steps onto a block's cell only after the block
/// has moved, so a key on a door's cell is also picked up from beside it.
Key key_at_blocks(const Arena& arena, const std::string& name, std::vector<Pos> cells);

/// Makes the links that `is_stopped` accepts, by index, unforced. It does the same to all that share a start with one
/// of them, or else the player could no longer choose it there. Returns whether that changed any.
bool unforce_links(std::vector<Link>& links, const std::function<bool(std::size_t)>& is_stopped);

}  // namespace gridreach::detail
