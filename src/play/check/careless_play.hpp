// A playout that tries to get stuck in a monotone level: it wastes keys, picks up as few as possible, and takes one-way
// moves. It follows the real rules, so a dead end that it reaches needs no other proof.
#pragma once

#include <optional>

#include "play/check/suspects.hpp"

namespace gridreach::detail {

/// Moves toward the suspect's zone, which may be empty, and spends keys there. Attempt 0 takes the nearest of the
/// preferred moves. Each other attempt chooses randomly, with its own seed.
/// Returns the walk if it ends in a dead end. Each decision counts as one state in the budget. Throws OutOfBudget.
std::optional<Walk> play_carelessly(const LevelGraph& level, const Suspect& suspect, int attempt, Budget& budget);

}  // namespace gridreach::detail
