// An objective, with all that it leaves to the map filled in.
#pragma once

#include <optional>
#include <vector>

#include "gridreach/objective.hpp"
#include "map/key_ring.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {

struct Targets {
  Pos start;
  std::vector<Goal> goals;  ///< empty if collecting is all
  std::optional<Collect> collect{};
  bool winning_ends_play = true;
  std::string off_map{};  ///< if they cannot be met since a mark is off the map, a sentence that says so
};

/// Throws InputError if the objective makes no sense on the ring's map. With `walls_break`, a wall may be the goal.
Targets targets_of(const Objective& objective, const KeyRing& ring, bool walls_break = false);

/// The start is the one goal, and play goes on past it. Throws UsageError if the objective asks for more.
Targets targets_of_return(const Objective& objective, const KeyRing& ring);

}  // namespace gridreach::detail
