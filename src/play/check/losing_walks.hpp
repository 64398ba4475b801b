// Searches for steps that lose the game. It must try single steps, because a player may take a one-way move (such as a
// drop from a ledge) with any subset of the keys left behind.
#pragma once

#include <functional>
#include <vector>

#include "play/budget.hpp"
#include "play/check/level_graph.hpp"

namespace gridreach::detail {

struct LosingWalkSearch {
  /// The places from which a step might lose.
  std::vector<Place> risky;
  /// Does this step lose? It is called only for steps from a state that can be won.
  std::function<bool(const PlayState& before, const WalkStep& step, const PlayState& after)> loses;
  /// By default the walks with the fewest places come first. If this is set, those with the fewest inventory changes
  /// come first.
  bool fewest_changes_first = false;

  /// Calls `visit` with walks whose last step loses, until it returns true. Requires a level that can be won. Throws
  /// OutOfBudget.
  void run(const LevelGraph& level, Budget& budget, const std::function<bool(Walk)>& visit) const;
};

}  // namespace gridreach::detail
