// The level as it stands in some situation, relaxed to one in which only the player moves, for the solvers of
// play/check/.
//
// Blocks are taken away, but those that are frozen become walls. Ice is floor, and so is each hole that can be filled.
// A plate becomes a kept key that lies where the blocks stand, since the player must step there to push one onto it. A
// room with empty targets gets an item in the same way. No `unless` tests a plate, and a link is not forced if blocks
// can stop it. The ways of reset_doors.hpp are closed. So the player can still make every step of a real play, and
// holds at least as much at each. If the relaxed level cannot be won, the situation is lost.
//
// That needs one more thing: that holding a plate's name early does no harm. So there is no relaxed level if keys or
// switches change such a name, or if it can trigger something that the player might want to avoid.
//
// A *loose* level also lets nothing close. No `unless` or `takes` applies, no link is forced, a switch is a key, and
// each name that could come and go is kept. The player again holds at least as much, and the fast solvers apply.
#pragma once

#include <memory>
#include <optional>

#include "play/check/playback.hpp"
#include "play/check/still_level.hpp"
#include "play/motion/forecast.hpp"

namespace gridreach::detail {

struct Relaxing {
  Index budget = default_budget;
  /// At most this many plates of this name are pressed by blocks.
  std::optional<Amount> limit{};
  bool with_targets = true;
  bool is_loose = false;
  bool is_at_start = false;  ///< the situation is Game::before_start()
};

struct RelaxedLevel {
  /// Returns null if the level cannot be relaxed. The prospect must be the situation's, with `can_fill_targets`.
  static std::unique_ptr<RelaxedLevel> of(const Forecast& forecast, const Situation& situation,
                                          const Prospect& prospect, const Relaxing& how);

  RelaxedLevel(const Map& map, const Targets& targets, const CheckOptions& options) : level(map, targets, options) {}

  /// These require that the solver found such a walk.
  CellWalk winning_walk() { return Playback(level.graph, level.board).cells_of(level.solver.winning_walk()); }
  CellWalk losing_walk() { return Playback(level.graph, level.board).cells_of(level.solver.losing_walk()); }

  StillLevel level;
  /// True if no rule was weakened, other than by what it assumes of the blocks and the ice.
  bool is_faithful = true;
};

/// False too if there is no level, or if its budget runs out.
bool is_unwinnable(RelaxedLevel* relaxed);

}  // namespace gridreach::detail
