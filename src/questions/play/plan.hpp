// Plays, told by their decisions alone.
#pragma once

#include <vector>

#include "questions/play/level.hpp"

namespace gridreach::detail {

/// A move that cannot be taken back: spending keys, or leaving a zone for good. Between two, a player may pick up all
/// that the zone holds.
struct Decision {
  Place to = -1;  ///< -1 for any cell of the door that the key is spent on
  Spends spends;
};
using Plan = std::vector<Decision>;

/// A state in which the player has picked up everything that can be had without a decision.
/// It can be won if and only if the state that it came from can: the player can get from that one to this, and holding
/// more never closes a way, since kept keys are used before spent ones.
struct Settled {
  State state;  ///< at the least place of its zone
  std::vector<Place> zone;
  bool can_finish = false;  ///< the objective can be met with no further decision

  Settled(const Level& level, State from);
  [[nodiscard]] Settled after(const Level& level, const Decision& decision) const;
  /// With `useful_only`, leaves out doors that open onto nothing new: a winner loses nothing by putting those off until
  /// they are in the way.
  [[nodiscard]] Plan decisions(const Level& level, bool useful_only) const;
  /// The place just outside the zone that the decision steps onto.
  [[nodiscard]] Place target(const Level& level, const Decision& decision) const;
};

/// Is this a place that the decision can step onto?
bool leads_to(const Level& level, const Decision& decision, Place place);

}  // namespace gridreach::detail
