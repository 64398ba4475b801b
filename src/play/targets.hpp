// An objective whose defaults (start, goals, what to collect) are filled in from the map.
#pragma once

#include <optional>
#include <vector>

#include "gridreach/objective.hpp"
#include "map/key_ring.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {

struct Targets {
  Pos start;
  std::vector<Goal> goals;  ///< empty if the objective is only to collect
  std::optional<Collect> collect{};
  bool winning_ends_play = true;
  std::string off_map{};  ///< the reason, if a mark outside the map makes the objective impossible
};

/// Throws InputError if the objective is invalid for the ring's map. With `walls_break`, a wall may be the goal.
/// `ends`, unless it is empty, replaces the goals.
Targets targets_of(const Objective& objective, const KeyRing& ring, bool walls_break = false,
                   std::span<const Pos> ends = {});

/// The targets for `can_return`: the start is the only goal, and reaching it does not end the game. Throws UsageError
/// if the objective also has `to` or `collect`.
Targets targets_of_return(const Objective& objective, const KeyRing& ring);

}  // namespace gridreach::detail
