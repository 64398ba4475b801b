// The shortest win of a level in which things move.
#pragma once

#include "play/motion/motion_level.hpp"
#include "search/found_path.hpp"

namespace gridreach::detail {

/// The path is empty if there is no win. Throws OutOfBudget.
FoundPath shortest_play(MotionLevel& level, Metric metric);

}  // namespace gridreach::detail
