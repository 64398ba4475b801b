// The walls whose removal could change a level, grouped by what they would join.
#pragma once

#include <map>
#include <vector>

#include "play/check/board.hpp"

namespace gridreach::detail {

/// The place that a wall would become.
struct Opening {
  std::vector<Place> from, to;
  std::vector<Index> pickups, switches, goals;

  [[nodiscard]] NodeMarks marks() const { return {pickups, switches, goals}; }
  auto operator<=>(const Opening&) const = default;
};

struct WallOpenings {
  /// O(cells).
  WallOpenings(const Board& board, const Rules& rules);

  std::vector<std::pair<Opening, std::vector<Pos>>> groups;
  /// The walls at an end of a special link. They are in no group, because removing one can make the link usable.
  std::vector<Pos> ends_of_special_links;
};

}  // namespace gridreach::detail
