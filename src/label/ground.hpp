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
  /// Builds the map with the cells of `closed` (which may be null) removed. A side is open if it allows entry or exit.
  /// Every link move of `moves` must be two-way.
  Ground(Moves moves, const BitGrid& closed, int threads = 1);

  /// Returns a copy with `cells` (which may be null) also removed. The copy ignores the `allowed` mask.
  [[nodiscard]] Ground without(const BitGrid& cells, int threads) const;

  /// From now on, only walls that are open in `allowed` may be broken. It must have the same shape.
  void allow(const Map& allowed);

  [[nodiscard]] const Planes& planes() const { return planes_; }
  [[nodiscard]] const Moves& moves() const { return moves_; }
  /// Returns whether the link move connects two open cells of the same class.
  [[nodiscard]] bool works(const LinkMove& link_move) const;

 private:
  void build_side_planes(const BitGrid& open);

  Moves moves_;  // `planes_` points into its terrain for every plane that needs no change
  BitGrid open_, not_wall_, full_;
  std::array<BitGrid, 4> side_;
  std::optional<SameClassPlanes> likeness_;
  std::optional<Map> allowed_;
  Planes planes_;
};

/// The map as regions, breach, choke and join see it: a door is floor if `have` opens it, and void otherwise.
Ground ground_with(const Map& map, Neighbourhood neighbourhood, const KeyNames& have, int threads = 1);

}  // namespace gridreach::detail
