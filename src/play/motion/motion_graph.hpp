// The fallback search for levels in which things move, which assumes nothing: it builds the whole graph of situations.
#pragma once

#include <functional>
#include <vector>

#include "play/motion/forecast.hpp"
#include "play/motion/playthrough.hpp"
#include "play/motion/situation_numbers.hpp"
#include "play/win_graph.hpp"

namespace gridreach::detail {

/// The constructor and each method may throw OutOfBudget.
class MotionGraph {
 public:
  /// All three must outlive the graph. The zones must not count walking.
  MotionGraph(Forecast& forecast, WalkZones& zones, Budget& budget);

  bool can_be_won() { return graph_.can_win(first_state, start_.held); }
  /// The rest require that the level can be won.
  MoveList winning_line();
  /// Calls `visit` with lines whose last move loses, shortest first, until it returns true.
  void for_each_trap(const std::function<bool(const MoveList&)>& visit);
  /// Situations have the same number if they lead to each other. The situation must be reachable.
  Index component_of(const Situation& situation) { return graph_.component_of(state_of(situation)); }

  /// Does any play collect the thing, and does any stand at a goal with the targets filled?
  [[nodiscard]] bool reaches_thing(Index thing) const { return graph_.leads_to_thing(first_state, thing); }
  [[nodiscard]] bool reaches_goal() const { return graph_.leads_to_goal(first_state); }

 private:
  // State 0 of the graph stands for every finish, and the situations follow.
  static constexpr Index finish_state = 0, first_state = 1;

  Index state_of(Situation situation);
  std::vector<Outcome> outcomes_of(Index state, Situation& here);
  [[nodiscard]] std::vector<bool> components_at_risk();

  Forecast& forecast_;
  const Game& game_;
  WalkZones& zones_;
  Budget& budget_;
  Situation start_;
  SituationNumbers situations_;
  WinGraph graph_;
};

}  // namespace gridreach::detail
