// Best-first search over the whole game. A state is the blocks, the inventory and the player's zone, and a move is a
// push, a slide or any other step that changes one of them.
//
// With a guide it follows the plan leg by leg, and moves only the blocks that the leg is about. So a level of many
// rooms takes the sum of their searches. With none it is A*, and finds a shortest win.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "play/budget.hpp"
#include "play/motion/forecast.hpp"
#include "play/motion/guide.hpp"
#include "play/motion/playthrough.hpp"
#include "play/motion/walk_zones.hpp"

namespace gridreach::detail {

struct Quest {
  Metric metric = Metric::none;  ///< the zones must have the same one, or both none and pushes
  std::span<const Leg> guide{};
  bool takes_detours = true;
  /// If set, the search is for a situation that this accepts, and not for a win. `legs` counts those that are done.
  std::function<bool(const Situation&, std::size_t legs)> is_wanted{};
  /// Without a guide: demands that every win must meet at some time. Only the first 31 are used.
  std::span<const Demand* const> landmarks{};
};

/// Returns nothing if it has tried every move that the quest allows. Throws OutOfBudget.
std::optional<MoveList> search_game(Forecast& forecast, WalkZones& zones, const Situation& from, const Quest& quest,
                                    Budget& budget);

/// Those of the targets' demands and the landmarks that share no room with an earlier one, so that their pushes add up.
std::vector<const Demand*> additive_demands(const Forecast& forecast, std::span<const Demand* const> landmarks);

}  // namespace gridreach::detail
