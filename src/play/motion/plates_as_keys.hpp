// For keys(): a map on which nothing moves, and on which the flood reaches all that any real play could.
#pragma once

#include "map/moves.hpp"

namespace gridreach::detail {

/// Blocks are taken away, and a hole that one may get to is floor. A plate becomes a key on its own cells, unless the
/// player is too light, and on those of the blocks that may get to it. If a block starts on it, its names are added to
/// `have`. A link that a block may stop is not forced.
Map with_plates_as_keys(const Map& map, Neighbourhood neighbourhood, KeyNames& have);

}  // namespace gridreach::detail
