// A search over single steps of play for those that lose. It must go step by step, since a player may link move off a
// ledge with any of the keys left behind.
#pragma once

#include <functional>
#include <vector>

#include "play/budget.hpp"
#include "play/check/level_graph.hpp"

namespace gridreach::detail {

struct LosingWalkSearch {
  /// The places from which a step might lose.
  std::vector<Place> risky;
  /// Asked about a step from a state that can be won.
  std::function<bool(const PlayState& before, const WalkStep& step, const PlayState& after)> loses;
  /// The walks of fewest places come first, or with this those that change what is held least often.
  bool empty_handed_first = false;

  /// For a level that can be won: calls `visit` with walks whose last step loses, until it returns true.
  /// Throws OutOfBudget.
  void run(const LevelGraph& level, Budget& budget, const std::function<bool(Walk)>& visit) const;
};

}  // namespace gridreach::detail
