// Finds the shortest walk when keys, doors, switches, special links or things to collect make the visiting order
// matter.
#pragma once

#include "play/budget.hpp"
#include "play/rules.hpp"
#include "search/found_path.hpp"

namespace gridreach::detail {

/// Throws OutOfBudget.
FoundPath shortest_tour(const PlayMoves& moves, const Rules& rules, PathRules terms, Budget& budget);

}  // namespace gridreach::detail
