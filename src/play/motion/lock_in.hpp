// Finds a player who is locked into one map of a world by blocks that would reset on leaving it.
//
// No block resets while the player stays in the map. So until then, frozen blocks stay where they are, and plates that
// no block can reach stay up. If the player cannot get past those to another map, that holds for ever. The situation is
// then lost if the objective needs anything else.
#pragma once

#include <cstdint>
#include <vector>

#include "play/motion/forecast.hpp"

namespace gridreach::detail {

class LockInTest {
 public:
  /// The forecast must outlive this.
  explicit LockInTest(Forecast& forecast);

  /// O(spots and blocks of the player's map).
  bool is_lost(const Situation& situation);

 private:
  bool may_hold(Amount amount, const Blocks& blocks);
  bool may_enter(Spot spot, const Situation& situation);
  /// Returns false as soon as it gets to another map.
  bool flood_map(const Situation& situation);
  [[nodiscard]] bool reaches_objective(const Situation& situation) const;

  Forecast& forecast_;
  const Game& game_;
  const Arena& arena_;
  FrozenBlocks frozen_;
  std::vector<bool> has_other_source_;  // by name: something else than a plate may give it
  std::vector<bool> is_reached_;        // by spot
  std::vector<Spot> reached_;
};

}  // namespace gridreach::detail
