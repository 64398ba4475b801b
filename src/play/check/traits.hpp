// The properties of a level that a search may assume. Each search states which traits it needs, and the Solver picks
// the fastest search that the level's traits allow. A new game rule must clear each trait that it breaks.
// A level that has_motion() does not get here: it has the searches of play/motion/.
#pragma once

#include "play/check/level_graph.hpp"

namespace gridreach::detail {

struct Traits {
  /// Holding more never blocks a path, and picking up or spending a key is never undone.
  bool monotone = true;
  /// Every step that a player might take can be undone.
  bool two_way = true;
  /// No door accepts both a spent name and a kept name, so the pickup order alone cannot waste a key.
  bool unmixed_doors = true;
  /// No door uses up several keys, and no condition has alternatives.
  bool simple_locks = true;
};

/// O(doors).
Traits traits_of(const LevelGraph& level);

/// True if all of these hold for a player with this inventory: some door is still shut and can be opened; all such
/// doors accept only one name, the same for all, which is spent; and no pickup or goal has an unmet condition. O(places
/// + doors).
bool has_one_spent_name_left(const LevelGraph& level, const Inventory& held);

}  // namespace gridreach::detail
