// Decides whether a level can be won, and whether it can be lost, each by the first search that its Traits allow.
//
//   to find   search                            needs a level that is
//   a win     SingleKeyGraph                    monotone, two_way, one_spent_name
//             search_for_win                    monotone
//   a loss    suspects, and careless playouts   monotone, simple_locks; they may give no answer
//             search_for_dead_end               monotone, two_way, unmixed_doors
//             LosingWalkSearch                  anything for which can_win_from() works
//   both      StateGraph                        anything
//
// The complete searches (those that always decide, given enough states) share the budget. Each quick attempt that runs
// before them has a separate budget of the same size, so that it does not use up theirs.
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
  Traits traits{};  ///< the traits that the solver may rely on
  bool single_key_graph = true;
  bool brief_tries = true;
  bool suspects = true;
};

/// Each method may throw OutOfBudget.
class Solver {
 public:
  /// The level must outlive the solver.
  Solver(const LevelGraph& level, Index budget, const SolverMethods& methods = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  [[nodiscard]] const Traits& traits() const { return traits_; }
  /// Call this first. The methods below may be called only if it returned true.
  bool can_be_won();
  bool can_be_lost();

  /// Requires a level that can be lost. The losing walk may end in a dead end several decisions after the decision that
  /// lost. This cuts the walk at that decision, using a new budget. If the budget runs out, the walk still ends in a
  /// lost state.
  void cut_at_losing_step();

  /// These two require that can_be_won() or can_be_lost(), respectively, returned true.
  [[nodiscard]] Walk winning_walk();
  [[nodiscard]] const Walk& losing_walk() const { return *losing_walk_; }

  /// Resets the budget, for more calls of the next two methods.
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
  std::optional<StateGraph> states_;  // set if the level is not monotone
  std::optional<Settled> start_;      // set if the level is monotone
  StateNumbers lost_, winnable_;      // settled states
  std::optional<Plan> winning_plan_;
  std::optional<Walk> losing_walk_;
  bool ends_at_losing_step_ = false;
};

}  // namespace gridreach::detail
