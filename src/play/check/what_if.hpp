// Could a level be won without some key name, or with one wall replaced by floor?
// The best case answers most such questions. It can always prove a no. It also proves a yes if no key is spent and
// every step can be undone. Only the other cases use a Solver, each with its own budget. Both queries throw
// OutOfBudget.
#pragma once

#include <optional>
#include <vector>

#include "play/check/level_graph.hpp"
#include "play/check/wall_openings.hpp"

namespace gridreach::detail {

class WhatIf {
 public:
  /// `banned` is empty, or has one name whose keys are removed from the level. `board` and `level` must outlive this.
  WhatIf(const Board& board, const LevelGraph& level, std::vector<Index> banned, Index budget);

  bool can_be_won();
  /// Requires a level that cannot be won. Returns, in scan order, every wall whose removal alone makes it winnable.
  std::vector<Pos> walls_that_win(const WallOpenings& openings);

 private:
  const Rules& rules();
  bool solve(const Layout& layout, Place start);
  [[nodiscard]] bool could_help(const Opening& opening) const;
  bool wins_with(const Opening& opening);
  bool wins_with_end_of_link(Pos wall);
  bool wins_at_best_from(const std::vector<Place>& landings);

  const Board& board_;
  const LevelGraph& level_;
  std::vector<Index> banned_;
  Index budget_;
  Inventory at_start_;
  BestCase best_;
  bool best_case_wins_, best_case_is_exact_;
  std::optional<Rules> rules_without_banned_;
  std::vector<bool> is_known_to_win_;  // by place: the best case wins if only this place is added to it
};

}  // namespace gridreach::detail
