// The actions of a walkthrough.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "base/words.hpp"
#include "gridreach/check.hpp"
#include "play/marks_in_play.hpp"

namespace gridreach::detail {

/// The cell that the player stands on if it is one of a mark's `cells`, or else the first of them.
inline Pos cell_of_mark(std::span<const Pos> cells, Pos player) {
  return std::ranges::binary_search(cells, player) ? player : cells[0];
}

inline Action flip_action(const KeyRing& ring, const SwitchInPlay& switch_, Pos player) {
  std::vector<std::string> names;
  names.reserve(switch_.toggles.size());
  for (const Index name : switch_.toggles) names.push_back(ring.name(name));
  return {Action::Kind::flip, cell_of_mark(switch_.cells, player), list(names, SIZE_MAX, ",")};
}

}  // namespace gridreach::detail
