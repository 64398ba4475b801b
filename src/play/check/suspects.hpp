// Proves that a monotone level has no dead end, or reports *suspects*: zones that might be one. Every lost state leads
// to a dead end.
//
// A final zone either contains the start, or was entered by a one-way arc. In the second case it contains no dominator
// of that arc (a place on every path to it), because it would then contain the rest of that path too. A final zone also
// lacks the goals, or some thing to collect. For each of these cases, the search guesses the player's inventory one
// name at a time. It stops when no zone is left, or when it finds a zone that no further guess affects.
#pragma once

#include <functional>
#include <vector>

#include "play/check/final_zones.hpp"

namespace gridreach::detail {

struct Suspect {
  Place landing = -1;          ///< where the zone is entered; -1 if it contains the start
  std::vector<bool> zone;      ///< by place
  std::vector<Guess> guesses;  ///< by name
};

/// Calls `visit` with suspects until it returns true. If it is never called, there is no dead end. Throws OutOfBudget.
/// `at_start` is the inventory at the start. It may also include pickups for which the time of collection does not
/// matter.
void for_each_suspect(const LevelGraph& level, const Inventory& at_start, Budget& budget,
                      const std::function<bool(const Suspect&)>& visit);

}  // namespace gridreach::detail
