// A map as labelling sees it: no marks, and every connection two-way.
#pragma once

#include <array>
#include <optional>

#include "gridreach/map.hpp"
#include "label/likeness.hpp"
#include "map/moves.hpp"

namespace gridreach::detail {

class Ground {
 public:
  /// The map with the cells of `closed` (which may be absent) taken out. A side is open if it allows entry or exit.
  /// Every link move of `moves` must be two-way.
  Ground(Moves moves, const BitGrid& closed, int threads = 1);

  /// The same with more cells taken out, if any are given, and with no mind to what is allowed.
  [[nodiscard]] Ground without(const BitGrid& cells, int threads) const;

  /// From now on, only walls that are open in this map, of the same shape, may break.
  void allow(const Map& allowed);

  [[nodiscard]] const Planes& planes() const { return planes_; }
  [[nodiscard]] const Moves& moves() const { return moves_; }
  /// Does the link move lead from one open cell to another of its class?
  [[nodiscard]] bool works(const LinkMove& link_move) const;

 private:
  void take_sides(const BitGrid& open);

  Moves moves_;  // whose map shares its planes wherever they serve unchanged
  BitGrid open_, not_wall_, full_;
  std::array<BitGrid, 4> side_;
  std::optional<Likeness> likeness_;
  std::optional<Map> allowed_;
  Planes planes_;
};

/// The map as regions, breach, choke and join see it: a door is floor if `have` opens it, and void otherwise.
Ground ground_with(const Map& map, Neighbourhood neighbourhood, const KeyNames& have, int threads = 1);

}  // namespace gridreach::detail
