// The walls whose removal could change a level, grouped by what they would join.
#pragma once

#include <map>
#include <vector>

#include "questions/play/level.hpp"

namespace gridreach::detail {

class Openings {
 public:
  Openings(const Map& map, int connectivity, const Board& board, const Rules& rules);

  /// In scan order, every wall that, made floor on its own, lets a level with these rules be won.
  /// Each group of walls is judged once. Throws OutOfBudget.
  [[nodiscard]] std::vector<Pos> that_win(const Rules& rules, Index budget) const;

 private:
  /// The place that a wall would become.
  struct Opening {
    std::vector<Place> from, to;
    std::vector<Index> pickups;
    bool goal = false;
    auto operator<=>(const Opening&) const = default;
  };
  const Layout& layout_;
  std::map<Opening, std::vector<Pos>> walls_;
};

}  // namespace gridreach::detail
