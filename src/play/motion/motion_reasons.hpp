// The reasons for a verdict on a level in which things move.
#pragma once

#include <string>

#include "play/motion/motion_graph.hpp"
#include "play/motion/motion_level.hpp"

namespace gridreach::detail {

/// Explains why the last move of a playthrough loses.
std::string why_lost(const Game& game, const Playthrough& play);

/// Explains why the level cannot be won. `graph` may be null. Throws OutOfBudget.
std::string why_unwinnable(MotionLevel& level, const MotionGraph* graph);

}  // namespace gridreach::detail
