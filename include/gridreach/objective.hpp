// What the player must do to finish a level.
#pragma once

#include <optional>

#include "gridreach/map.hpp"

namespace gridreach {

enum class Collect : std::uint8_t { keys, items };

/// The player must pick up everything that `collect` names, and then stand on `to`, or on any of the map's goals if
/// `to` is not given. With no goal, collecting is enough. With no goal and no `collect`, every item must be collected.
/// If the map has targets, a block must also be on each of them at that time, and no goal or item is needed.
/// The game ends as soon as the objective is met.
struct Objective {
  std::optional<Pos> start{};  ///< the map's start unless given; the map must then have just one
  std::optional<Pos> to{};
  std::optional<Collect> collect{};
};

/// How many game states a search may store before it gives up. It also gives up when it uses 2 GiB, or half of the
/// machine's memory.
inline constexpr Index default_budget = 2'000'000;

/// Why a search gave up.
enum class Limit : std::uint8_t { budget, time, memory };

/// A switch that the player chooses to flip on a walk.
struct Flip {
  Index step = 0;  ///< the player stands on this cell of the path
  Pos at;          ///< the switch's first cell
  friend auto operator<=>(const Flip&, const Flip&) = default;
};

/// A block that changes its place during a walk.
struct BlockMove {
  enum class Kind : std::uint8_t { push, sink, reset };  ///< `sink` is a push that ends in a hole

  Index step = 0;  ///< it happens as the player steps onto this cell of the path
  Pos from, to;
  Kind kind = Kind::push;
  friend auto operator<=>(const BlockMove&, const BlockMove&) = default;
};

}  // namespace gridreach
