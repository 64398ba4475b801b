// What a player is out to do.
#pragma once

#include <optional>

#include "gridreach/map.hpp"

namespace gridreach {

enum class Collect : std::uint8_t { keys, items };

/// Pick up all that `collect` names, then stand on `to` or else on any of the map's goals. With no goal, collecting is
/// all; with no goal and no `collect`, every item is collected. Play ends as soon as the objective is met.
struct Objective {
  std::optional<Pos> start{};  ///< the map's start unless given; the map must then have just one
  std::optional<Pos> to{};
  std::optional<Collect> collect{};
};

/// How many states of play a search may hold before it gives up. It also gives up at 2 GiB, or half of the memory.
inline constexpr Index default_budget = 2'000'000;

}  // namespace gridreach
