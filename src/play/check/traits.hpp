// What a search may assume of a level. Each search says which traits it needs, and the Solver gives a level to the
// quickest search that its traits allow. A new rule of play must clear each trait that it breaks.
#pragma once

#include "play/check/level_graph.hpp"

namespace gridreach::detail {

struct Traits {
  /// Holding more never closes a way, and what is picked up or spent stays so.
  bool monotone = true;
  /// Every step that a player might take can be taken back.
  bool two_way = true;
  /// No door takes both a spent name and a kept one, so no key is wasted just by the order of fetching.
  bool unmixed_doors = true;
};

/// O(doors).
Traits traits_of(const LevelGraph& level);

/// Of the play that is left to a player who holds this: some door is still shut and can be opened, each such door takes
/// just one name, the same one, which is spent, and no pickup or goal waits for its condition. O(places + doors).
bool is_down_to_one_spent_name(const LevelGraph& level, const Inventory& held);

}  // namespace gridreach::detail
