// A player who tries to get stuck in a monotone level: wastes keys, fetches as few as will do, and link moves off
// ledges. It is a real play, so a dead end that it comes to needs no other proof.
#pragma once

#include <optional>

#include "play/check/suspects.hpp"

namespace gridreach::detail {

/// Makes for the suspect's zone, which may be empty, and spends keys there. Attempt 0 takes the nearest of the moves
/// that suit it best, and each other attempt chooses in a random way of its own.
/// Returns the walk if it ends in a dead end. Each decision is a state to the budget; throws OutOfBudget.
std::optional<Walk> play_carelessly(const LevelGraph& level, const Suspect& suspect, int attempt, Budget& budget);

}  // namespace gridreach::detail
