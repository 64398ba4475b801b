// A plan describes a playthrough by its decisions only. Everything here requires a monotone level.
#pragma once

#include <vector>

#include "play/check/level_graph.hpp"

namespace gridreach::detail {

/// An irreversible move: spending keys, or leaving a zone permanently. Between two decisions, a player can pick up
/// everything in the zone.
struct Decision {
  Place to = -1;  ///< -1 for any cell of the door that the key is spent on
  Spends spends;

  /// Can this decision be made by stepping onto the place?
  [[nodiscard]] bool leads_to(const LevelGraph& level, Place place) const;
};
using Plan = std::vector<Decision>;

/// A state in which the player has picked up everything that is available without a decision.
/// It can be won if and only if the original state can. The player can get from the original state to this one, and
/// holding more never blocks a path, because kept keys are used before spent ones.
struct Settled {
  PlayState state;  ///< at the lowest-numbered place of its zone
  std::vector<Place> zone;
  bool can_finish = false;  ///< the objective can be met with no further decision

  /// Takes linear time, even for a long chain of keys that each unlock the next.
  Settled(const LevelGraph& level, PlayState from);
  [[nodiscard]] std::vector<Decision> decisions(const LevelGraph& level) const;

 private:
  bool take_all_in_zone(const LevelGraph& level);
  void take_all_as_the_zone_grows(const LevelGraph& level);
  [[nodiscard]] bool reaches_goal(const LevelGraph& level) const;
};

}  // namespace gridreach::detail
