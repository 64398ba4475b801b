// A level in which things move, with the searches that check and route share.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <tuple>

#include "play/motion/game_search.hpp"
#include "play/motion/lock_in.hpp"
#include "play/motion/relaxed_level.hpp"
#include "play/targets.hpp"

namespace gridreach::detail {

/// Each method may throw OutOfBudget.
class MotionLevel {
 public:
  static constexpr Index usual_strict_states = 3000;

  /// The arena and the ring must be of the same map, and outlive this. Each search may hold `budget` states.
  /// Relaxed levels are loose if the strict one needs more than `strict_states`.
  MotionLevel(const Arena& arena, const KeyRing& ring, const Targets& targets, Index budget,
              Index strict_states = usual_strict_states);
  /// The same level in another arena of its map.
  MotionLevel(const Arena& arena, const MotionLevel& like)
      : MotionLevel(arena, like.rules_.ring(), like.targets_, like.budget_, like.strict_states_) {}

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] Forecast& forecast() { return forecast_; }
  [[nodiscard]] WalkZones& zones() { return zones_; }
  /// After the player has arrived on the start.
  [[nodiscard]] const Situation& start() const { return start_; }
  [[nodiscard]] Index budget() const { return budget_; }
  /// A budget for a short attempt.
  [[nodiscard]] Budget brief(Index states) const { return Budget(std::min(states, budget_)); }

  /// What the blocks can do from the start, after a short search of each room.
  const Prospect& prospect_at_start();
  /// Are its switches and the like too many for the strict relaxed level to be a shortcut?
  bool needs_loosening();
  /// The level relaxed at the start. Null if it cannot be relaxed, or if the targets cannot be filled.
  std::unique_ptr<RelaxedLevel> relax_start(Relaxing how = {});
  /// True if the start is lost for a reason that needs no search of the whole game.
  bool is_start_refuted();
  /// A `strict` try never loosens the level, and a `thorough` one searches each room.
  enum class Try : std::uint8_t { quick, strict, thorough };
  /// The same for a later situation.
  bool is_refuted(const Situation& situation, Try effort = Try::quick);

  /// Returns nothing if the situation is lost. With Metric::pushes it tries to save pushes in each leg.
  std::optional<MoveList> find_win(const Situation& from, Budget& budget, Metric metric = Metric::none);

 private:
  std::unique_ptr<RelaxedLevel> relax(const Situation& situation, const Prospect& prospect, bool is_loose);
  Guide guide_to_a_win(const Situation& from);

  Targets targets_;
  Rules rules_;
  Game game_;
  Forecast forecast_;
  LockInTest lock_in_;
  WalkZones zones_;
  Situation start_;
  Index budget_, strict_states_;
  std::optional<bool> needs_loosening_;
  std::optional<Prospect> prospect_at_start_;
  std::set<std::tuple<Inventory, Spot, Prospect, bool>> not_refuted_;
};

}  // namespace gridreach::detail
