// Decides whether a level can be won, and whether it can be lost, each by the first search that its Traits allow.
//
//   to find   search                            needs a level that is
//   a win     SingleKeyGraph                    monotone, two_way, one_spent_name
//             search_for_win                    monotone
//   a loss    suspects, and careless plays      monotone; they may leave the question open
//             search_for_dead_end               monotone, two_way, unmixed_doors
//             LosingWalkSearch                  anything whose wins can be judged
//   both      StateGraph                        anything
//
// The searches that always decide, given states enough, share the budget. Each quicker try that comes before them has a
// budget of that size to itself, so that it takes nothing from them.
#pragma once

#include <optional>

#include "play/check/losing_walks.hpp"
#include "play/check/plan.hpp"
#include "play/check/single_key_graph.hpp"
#include "play/check/state_graph.hpp"
#include "play/check/traits.hpp"

namespace gridreach::detail {

/// The searches that a solver may use. Every choice gives the same verdict, given enough budget.
struct SolverMethods {
  Traits traits{};  ///< those that it may rely on
  bool single_key_graph = true;
  bool brief_tries = true;
  bool suspects = true;
};

/// Each method throws OutOfBudget.
class Solver {
 public:
  /// The level must outlive the solver.
  Solver(const LevelGraph& level, Index budget, const SolverMethods& methods = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  [[nodiscard]] const Traits& traits() const { return traits_; }
  /// Ask this first, and all else only if it is true.
  bool can_be_won();
  bool can_be_lost();

  /// For a level that can be lost. A loss may have been found as a dead end some decisions after the one that lost;
  /// this goes back to that one, with a new budget. If that runs out, the walk still ends in a lost state.
  void cut_at_losing_step();

  /// Each after its question was answered with true.
  [[nodiscard]] Walk winning_walk();
  [[nodiscard]] const Walk& losing_walk() const { return *losing_walk_; }

  /// Renews the budget, for more questions of the next two kinds.
  Budget& new_budget();
  bool can_win_from(const PlayState& state);
  LosingWalkSearch losing_walk_search();

 private:
  std::optional<Plan> find_win(const Settled& from);
  [[nodiscard]] bool has_one_spent_name(const Settled& from) const;
  [[nodiscard]] bool cannot_be_undone(Place from, const WalkStep& step) const;
  void search_for_loss(Budget& budget);
  bool try_briefly_for_loss();
  bool try_suspects();

  const LevelGraph& level_;
  SolverMethods methods_;
  Traits traits_;
  Index most_states_;
  Budget budget_, for_attempts_;
  std::optional<StateGraph> states_;  // unless the level is monotone
  std::optional<Settled> start_;      // if it is
  StateNumbers lost_, winnable_;      // settled states
  std::optional<Plan> winning_plan_;
  std::optional<Walk> losing_walk_;
  bool ends_at_losing_step_ = false;
};

}  // namespace gridreach::detail
