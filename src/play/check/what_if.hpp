// Could a level be won without some name, or with one wall made floor?
// The best case answers most such questions: it proves a no, and a yes too where nothing is spent and every step can be
// taken back. Only the rest go to a Solver, each with a budget of its own. Both questions throw OutOfBudget.
#pragma once

#include <optional>
#include <vector>

#include "play/check/level_graph.hpp"
#include "play/check/wall_openings.hpp"

namespace gridreach::detail {

class WhatIf {
 public:
  /// `banned` has one name, of which there are no keys, or none. The first two must outlive this.
  WhatIf(const Board& board, const LevelGraph& level, std::vector<Index> banned, Index budget);

  bool can_be_won();
  /// For a level that cannot: in scan order, every wall that, made floor on its own, lets it be won.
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
  std::optional<Rules> without_it_;
  std::vector<bool> is_known_to_win_;  // by place: the best case goes on from it, alone, to a win
};

}  // namespace gridreach::detail
