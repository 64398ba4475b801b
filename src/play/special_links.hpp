// A *special link* is a link that cannot be treated as a plain move, because the game state decides whether it can be
// taken or what happens next. A link is special if it has a condition, is forced, is a dead end, or ends where a forced
// link begins.
#pragma once

#include <vector>

#include "map/moves.hpp"
#include "play/inventory.hpp"

namespace gridreach::detail {

struct PlayMoves {
  /// `shut` lists the open cells that count as closed, in scan order, as for Moves.
  PlayMoves(const Map& map, Neighbourhood neighbourhood, std::vector<Pos> shut = {});

  [[nodiscard]] const Map& map() const { return plain.map(); }
  /// The cells at both ends of each special link.
  [[nodiscard]] std::vector<Pos> cells_of_special_links() const;

  Moves plain;
  std::vector<LinkMove> special_links;

 private:
  PlayMoves(const Map& map, Neighbourhood neighbourhood, std::vector<Pos> shut, std::vector<bool> is_plain);
};

/// A special link, as seen from the place that it leaves.
struct SpecialLink {
  Place to;
  Index lock;
  bool is_forced;  ///< while this link works, a player here can only take a forced link
  bool is_dead_end = false;
};

}  // namespace gridreach::detail
