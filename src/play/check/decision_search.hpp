// Depth-first searches over settled states, for a monotone level. In such a level no decision can be undone, so the
// states form a DAG. Both searches throw OutOfBudget.
#pragma once

#include <optional>

#include "play/budget.hpp"
#include "play/check/plan.hpp"
#include "play/state_numbers.hpp"

namespace gridreach::detail {

/// Returns a plan that meets the objective, if there is one. `lost` holds settled states that cannot be won. The search
/// adds those that it finds, even if it runs out of budget.
/// `attempt` chooses the order in which decisions are tried: 0 does not sort them, 1 starts with those nearest to a
/// goal or a pickup, and each higher number is a different random perturbation of that order.
std::optional<Plan> search_for_win(const LevelGraph& level, const Settled& from, Budget& budget, StateNumbers& lost,
                                   int attempt);

/// Returns a plan that leads to a dead end: a state with no decision left in which the objective cannot be met. This
/// also requires two-way moves and unmixed doors. Then only spending is irreversible, so a lost state leads to a dead
/// end if the player keeps spending keys.
std::optional<Plan> search_for_dead_end(const LevelGraph& level, const Settled& from, Budget& budget);

/// Leaves out the decisions that lead to no goal or pickup except through the zone itself. A winning player can
/// postpone those until they are needed, and loses nothing by that.
std::vector<Decision> useful_decisions(const LevelGraph& level, const Settled& from, int attempt = 0);

}  // namespace gridreach::detail
