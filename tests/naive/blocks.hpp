// The naive twin's blocks, holes and plates.
#pragma once

#include <algorithm>
#include <vector>

#include "naive/naive.hpp"

namespace naive {

/// Where each of a map's blocks is.
class BlockPlaces {
 public:
  BlockPlaces() = default;
  explicit BlockPlaces(const Map& map) {
    for (const Block& block : map.blocks()) places_.push_back({block.at});
  }

  [[nodiscard]] bool stands_on(Pos at) const { return std::ranges::count(places_, Place{at, false}) > 0; }
  [[nodiscard]] bool is_pit(const Map& map, Pos at) const {
    return is_hole(map, at) && std::ranges::count(places_, Place{at, true}) == 0;
  }
  static bool is_slippery(const Map& map, Pos at) { return map.is_ice(at) && !is_hole(map, at); }

  /// Returns false if the block on `from` cannot move that way.
  bool push(const Map& map, const Moves& moves, Pos from, Pos way) {
    Place& block = *std::ranges::find(places_, Place{from, false});
    while (!block.is_sunk && (block.at == from || is_slippery(map, block.at))) {
      const Pos next{block.at.row + way.row, block.at.col + way.col};
      bool can_step = false;
      moves.steps_from(block.at, [&](Pos to) { can_step |= to == next; });
      const auto is_there = [&](const Door& door) { return std::ranges::count(door.cells, next) > 0; };
      if (!can_step || map.cell(next) != Cell::open || stands_on(next) || std::ranges::any_of(map.doors(), is_there))
        break;
      block = {next, is_pit(map, next)};
    }
    return block.at != from;
  }

  void reset_on_step(const Map& map, Pos from, Pos to) {
    if (part_of(map, from) == part_of(map, to) || part_of(map, from) == nullptr) return;
    std::vector<Place> after = places_;
    for (std::size_t i = 0; i < after.size(); ++i) {
      const Block& block = map.blocks()[i];
      if (block.resets && part_of(map, block.at) == part_of(map, from)) after[i] = {block.at};
    }
    if (std::set(after.begin(), after.end()).size() == after.size()) places_ = after;
  }

  /// The names that plates give.
  [[nodiscard]] Hand pressed(const Map& map, Pos player) const {
    Hand names;
    for (const Plate& plate : map.plates()) {
      const auto has_weight = [&](Pos at) { return stands_on(at) || (at == player && !plate.blocks_only); };
      if (std::ranges::any_of(plate.cells, has_weight)) names.insert(plate.gives.begin(), plate.gives.end());
    }
    return names;
  }

  /// The blocks that stand, in scan order.
  [[nodiscard]] std::multiset<Pos> standing() const {
    std::multiset<Pos> cells;
    for (const Place& place : places_) {
      if (!place.is_sunk) cells.insert(place.at);
    }
    return cells;
  }

  auto operator<=>(const BlockPlaces&) const = default;

 private:
  struct Place {
    Pos at;
    bool is_sunk = false;
    auto operator<=>(const Place&) const = default;
  };

  static bool is_hole(const Map& map, Pos at) { return std::ranges::count(map.holes(), at, &Hole::at) > 0; }

  static const MapPart* part_of(const Map& map, Pos at) {
    for (const MapPart& part : map.maps()) {
      if (at.row >= part.at.row && at.row < part.at.row + part.rows && at.col >= part.at.col &&
          at.col < part.at.col + part.cols)
        return &part;
    }
    return nullptr;
  }

  std::vector<Place> places_;
};

}  // namespace naive
