// A map's key names as numbers, and what the keys in hand open.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gridreach/map.hpp"
#include "kernels/ground.hpp"

namespace gridreach::detail {

class KeyRing {
 public:
  /// Warns of each name in `have` or `spend` that no key or door has. The map must outlive the ring.
  KeyRing(const Map& map, const KeyNames& have, const KeyNames& spend = {});

  /// Names are numbered in sorted order.
  [[nodiscard]] Index size() const { return std::ssize(names_); }
  [[nodiscard]] std::string name(Index id) const { return std::string(names_[id]); }
  /// -1 for a name that the map lacks.
  [[nodiscard]] Index id(std::string_view name) const;
  /// How many are in hand at the start.
  [[nodiscard]] Index held(Index id) const { return held_[id]; }
  [[nodiscard]] bool spent(Index id) const { return spent_[id]; }

  /// The cells of the doors that no key in hand opens, in scan order.
  [[nodiscard]] std::vector<Pos> shut_cells(bool kept_keys_only = false) const;

 private:
  const Map& map_;
  std::vector<std::string_view> names_;
  std::vector<Index> held_;
  std::vector<bool> spent_;
};

/// The map as the questions that pick nothing up see it: a door is floor if its key is in `have`, and void otherwise.
Ground ground_with(const Map& map, const KeyNames& have);

/// Calls `visit` with each cell, on the map or just off it, from which a key or an item is picked up.
template <class Pickup, class Visit>
void for_each_pickup_cell(const Pickup& pickup, const Visit& visit) {
  for (const Pos at : pickup.cells) {
    visit(at);
    for (int side = 0; pickup.touch && side < 4; ++side) visit(beside(at, side));
  }
}

}  // namespace gridreach::detail
