// The fallback search, which assumes nothing about a level: it builds the whole state graph.
// Collected things affect no move, so they are stored on the arcs and not in the states. Within a strongly connected
// component a player can collect everything on its arcs and return, so winning depends only on the components.
#pragma once

#include <vector>

#include "play/budget.hpp"
#include "play/check/level_graph.hpp"
#include "play/state_numbers.hpp"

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
  bool can_win_from(const PlayState& state) { return can_win(component_of(state), state.held); }
  [[nodiscard]] Index component_of(const PlayState& state) const { return component_[number_of(state)]; }
  /// The places with a step to a state that is lost for a player who has collected nothing since the start.
  std::vector<Place> risky_places();
  /// Requires a level that can be won.
  Walk winning_walk();

 private:
  struct Arc {
    Index from;
    std::size_t step;  // the index in steps_from() of that state
  };

  void add_steps_from(Index state, Groups<>::Pairs& things_by_arc);
  void summarize_components();
  [[nodiscard]] Index number_of(const PlayState& state) const {
    return states_.find(state.held.packed_keys(), state.place);
  }
  [[nodiscard]] Index target_of(Arc arc) const { return arcs_[arc.from][arc.step]; }
  [[nodiscard]] std::span<const Index> things_of(Arc arc) const;
  [[nodiscard]] Inventory with_things_of(Arc arc, Inventory held) const;
  bool can_win(Index component, Inventory held);
  [[nodiscard]] std::vector<Arc> way_within(Index from, const std::function<bool(Arc)>& wanted) const;

  const LevelGraph& level_;
  Budget& budget_;
  StateNumbers states_;
  Groups<> arcs_;                      // by state, the state that each step leads to
  std::vector<Index> first_arc_;       // by state: how many arcs come before its own
  Groups<> things_;                    // by arc
  std::vector<bool> is_at_goal_;       // by state
  std::vector<Index> component_;       // by state
  std::vector<bool> has_goal_;         // by component
  Groups<> things_within_;             // by component
  Groups<Arc> exits_;                  // by component
  StateNumbers judged_;                // the (collected things, component) pairs seen
  std::vector<std::uint8_t> winning_;  // by pair: can it be won?
};

}  // namespace gridreach::detail
