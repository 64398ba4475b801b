// Divides play into walking, which changes nothing and can be undone, and moves, which a search must try.
//
// A step or link is *quiet* if it can be taken both ways, and both of its ends are quiet. A spot is quiet while it can
// be entered for free, and arriving there does nothing. The player's *zone* is all that quiet steps lead to. Each spot
// of a zone has the same future, so a search keeps only one of them.
#pragma once

#include <cstdint>
#include <vector>

#include "play/motion/game.hpp"

namespace gridreach::detail {

/// What a search minimises.
enum class Metric : std::uint8_t { none, pushes, moves, steps, cost };

/// Does walking count?
constexpr bool counts_walking(Metric metric) { return metric > Metric::pushes; }

class WalkZones {
 public:
  /// The game must outlive this. Unless walking counts, each area of plain floor is contracted to one spot. O(spots).
  WalkZones(const Game& game, Metric metric);

  /// Finds the player's zone, and returns its lowest spot. The other methods are about the latest zone.
  Spot flood(const Situation& situation);

  [[nodiscard]] bool contains(Spot spot) const { return seen_[stand_in_[spot]] == stamp_; }
  /// The length of the walk to a spot of the zone, if walking counts.
  [[nodiscard]] double distance_to(Spot spot) const { return counts_walking(metric_) ? distance_[spot] : 0; }
  /// Each move that may lead out of the zone or change the situation. Some of them may not be possible.
  [[nodiscard]] std::vector<Move> moves() const;
  /// Floods from the situation, and plays all those moves.
  std::vector<Outcome> outcomes_from(const Situation& situation, Detail detail = Detail::wins);
  /// A shortest walk to a spot of the zone. It requires that walking counts.
  [[nodiscard]] std::vector<Move> walk_to(Spot spot) const;

 private:
  enum class Quiet : std::uint8_t { always, sometimes, never };

  struct QuietMove {
    Spot to;
    Move move;
    double length;
  };

  [[nodiscard]] Quiet quiet_of(Spot spot) const;
  [[nodiscard]] bool is_quiet_step(Spot from, int direction) const;
  [[nodiscard]] bool is_quiet_link(const LinkMove& link) const;
  void list_arcs(const StepCosts& costs);
  void contract();
  [[nodiscard]] bool is_quiet(const Situation& situation, Spot spot) const;
  void flood_plainly(const Situation& situation);
  void flood_with_distances(const Situation& situation);

  const Game& game_;
  const Arena& arena_;
  Metric metric_;
  std::vector<Quiet> quiet_;
  Groups<QuietMove> quiet_moves_;
  Groups<Spot> neighbours_;           // by stand-in: the stand-ins that its quiet moves lead to
  Groups<QuietMove> exits_;           // by spot: the moves that may not be quiet; `to` is no_spot if they never are
  std::vector<Spot> stand_in_;        // by spot: the spot that it is contracted to
  std::vector<std::uint64_t> seen_;   // by spot: the stamp of the last flood that reached it
  std::vector<std::uint64_t> taken_;  // by spot: the stamp of the last flood in which a block stood on it
  std::uint64_t stamp_ = 0;
  std::vector<Spot> zone_;
  std::vector<double> distance_;
  std::vector<Move> came_by_;
  bool is_stuck_ = false;  // the player is on a spot that is not quiet
};

}  // namespace gridreach::detail
