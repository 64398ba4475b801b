// Doors that are drawn in pieces.
#pragma once

#include <vector>

#include "formats/legend/rule.hpp"

namespace gridreach::detail {

struct DoorPiece {
  Door door;
  const Rule* rule;
};

/// Merges pieces into one door if they come from the same rule with `whole`, have the same keys and conditions, and
/// overlap or share a side. Returns the doors in the order of their first pieces.
std::vector<Door> join_whole_doors(std::vector<DoorPiece> pieces);

}  // namespace gridreach::detail
