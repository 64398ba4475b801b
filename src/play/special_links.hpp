// The links that are no plain moves, since it depends on the play whether they can be taken or what follows. They are
// called special links: each link that has a condition, is forced or is a dead end, and each that lands where a forced
// one begins.
#pragma once

#include <vector>

#include "map/moves.hpp"
#include "play/inventory.hpp"

namespace gridreach::detail {

struct PlayMoves {
  /// `shut` is as Moves has it.
  PlayMoves(const Map& map, Neighbourhood neighbourhood, std::vector<Pos> shut = {});

  [[nodiscard]] const Map& map() const { return plain.map(); }
  /// Both ends of each.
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
  bool catches;  ///< while it works, a player here has no move but such a special link
  bool is_dead_end = false;
};

}  // namespace gridreach::detail
