// The fallback search, which assumes nothing about a level: it builds the whole state graph.
#pragma once

#include <vector>

#include "play/budget.hpp"
#include "play/check/level_graph.hpp"
#include "play/state_numbers.hpp"
#include "play/win_graph.hpp"

namespace gridreach::detail {

/// Can the level be won? This stores no arcs. It first expands the state that most recently changed the inventory, so
/// it often visits only a few states. Throws OutOfBudget.
bool search_states_for_win(const LevelGraph& level, Budget& budget);

/// The constructor and each method may throw OutOfBudget.
class StateGraph {
 public:
  /// Both must outlive the graph.
  StateGraph(const LevelGraph& level, Budget& budget);

  /// The state must be reachable from the start.
  bool can_win_from(const PlayState& state) { return graph_.can_win(number_of(state), state.held); }
  [[nodiscard]] Index component_of(const PlayState& state) const { return graph_.component_of(number_of(state)); }
  /// The places with a step to a state that is lost for a player who has collected nothing since the start.
  std::vector<Place> risky_places();
  /// Requires a level that can be won.
  Walk winning_walk();

 private:
  void add_steps_from(Index state);
  [[nodiscard]] Index number_of(const PlayState& state) const {
    return states_.find(state.held.packed_keys(), state.place);
  }

  const LevelGraph& level_;
  Budget& budget_;
  StateNumbers states_;
  WinGraph graph_;
};

}  // namespace gridreach::detail
