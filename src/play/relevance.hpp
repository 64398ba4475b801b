// Finds the key names that can affect the result. Tracking the others would only add states.
#pragma once

#include <optional>
#include <vector>

#include "gridreach/objective.hpp"
#include "play/marks_in_play.hpp"

namespace gridreach::detail {

inline bool is_wanted(const Pickup& pickup, std::optional<Collect> collect) {
  return collect == (pickup.is_key() ? Collect::keys : Collect::items);
}

/// By name: does it matter? A name matters if a lock, a goal or a thing to collect depends on it. It also matters if a
/// key or a switch depends on it and changes a name that matters. Takes linear time.
std::vector<bool> names_that_matter(const MarksInPlay& marks, std::optional<Collect> collect);

}  // namespace gridreach::detail
