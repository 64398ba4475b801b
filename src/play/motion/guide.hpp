// A plan for a search to follow, made from a walk in the relaxed level. It only orders the search, which stays
// complete.
#pragma once

#include <cstdint>
#include <vector>

#include "play/check/playback.hpp"
#include "play/motion/forecast.hpp"

namespace gridreach::detail {

/// One step of the plan. A move that it does not allow is a detour, and is tried only when all else has failed.
struct Leg {
  enum class Ends : std::uint8_t { on_spot, by_flip, when_demands_are_met, never };
  /// Each allows the pushes in `rooms`, and the moves that leave the inventory as it is.
  enum class Allows : std::uint8_t { nothing_else, pickups, anything };

  Ends ends = Ends::never;
  Allows allows = Allows::pickups;
  bool allows_any_flip = false;  ///< the plan does not know when to flip
  Spot spot = no_spot;           ///< keys may be spent, or switches flipped, only here
  std::vector<const Demand*> demands{};
  std::vector<Index> rooms{};
};

using Guide = std::vector<Leg>;

/// The legs that follow a walk of the level that was relaxed from this situation.
Guide guide_along(Forecast& forecast, const Situation& from, const CellWalk& walk);

/// The last leg of a search for a win: it fills the targets and goes to the goal. With no `guide` before it, it allows
/// anything.
void add_last_leg(const Forecast& forecast, Guide& guide);

}  // namespace gridreach::detail
