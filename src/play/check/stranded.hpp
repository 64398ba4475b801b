// The places of no return, in a level whose objective is to get back to the start.
#pragma once

#include <functional>

#include "play/check/board.hpp"
#include "play/check/solver.hpp"

namespace gridreach::detail {

/// A place of no return is where a losing step leaves the player, after all forced moves (arrows and forced links).
/// Places that are reachable from each other count as one. Each is represented by a walk that ends there.
class StrandedPlaces {
 public:
  /// All arguments must outlive this.
  StrandedPlaces(const Board& board, const LevelGraph& level, Solver& solver);

  /// Adds the place of no return of a walk whose last step loses.
  void add(Walk walk);
  /// Adds every place of no return. If it throws OutOfBudget, those found so far are kept.
  void add_all();
  [[nodiscard]] const std::vector<Walk>& walks() const { return walks_; }

 private:
  [[nodiscard]] bool is_listed(Place place) const { return is_listed_[level_.layout().ground_of(place)]; }
  [[nodiscard]] bool is_arrow(Place place) const;
  [[nodiscard]] bool has_one_end(Place first) const;
  [[nodiscard]] bool has_no_choice(const PlayState& state) const;
  std::vector<std::pair<Place, Place>> arcs_that_may_strand();

  const Board& board_;
  const LevelGraph& level_;
  Solver& solver_;
  std::vector<Walk> walks_;
  std::vector<bool> is_listed_, is_passed_;  // by place
};

}  // namespace gridreach::detail
