// What each cell is, of all the things that lie on it.
#pragma once

#include <vector>

#include "base/bit_grid.hpp"
#include "formats/legend/scene_grid.hpp"

namespace gridreach::detail {

/// Where things overlap, the later of these wins. `blank` is the legend's `empty`, whatever the format would make of
/// it.
enum class Claim : std::uint8_t { outside, none, blank, floor, wall, void_, bridge, doorway };

class CellClaims {
 public:
  CellClaims(const Interpreter& read, const SceneGrid& grid, std::span<const Index> levels);

  [[nodiscard]] Claim claim_of(const ReadThing& thing) const;
  void cover(Pos at, const ReadThing& thing, Claim claim) {
    State& state = cells_[at.row * all_.end.col + at.col];
    if (state.claim == Claim::outside) return;
    state = {std::max(state.claim, claim), static_cast<Sides>(state.enter & thing.enter),
             static_cast<Sides>(state.exit & thing.exit)};
    if (thing.cost) give_cost(at, thing);
  }
  /// The same for each cell of a footprint that is on the map, and notes the steps that it may close.
  void cover(const Footprint& footprint, const ReadThing& thing);
  /// Call it once all is covered. A door or bridge that only shares a cell with a wall makes no hole in it.
  void decide_shared_cells();

  [[nodiscard]] bool is_walled(Pos at) const {
    const Claim claim = cells_[at.row * all_.end.col + at.col].claim;
    return claim == Claim::wall || claim == Claim::void_;
  }
  [[nodiscard]] std::vector<Segment> edges_of_thin_walls() const;

  /// Gives a map of plain floor its walls, void, sides, costs and closed steps. Returns the cells on which
  /// nothing lies.
  BitGrid settle(Map& map) const;

 private:
  struct State {
    Claim claim;
    Sides enter = all_sides, exit = all_sides;
  };
  // A door or a bridge that does not hold the centre of its cell.
  struct OffCentre {
    Pos at;
    Point lies_at;
    Claim claim;
  };
  void give_cost(Pos at, const ReadThing& thing);
  bool settle(Map& map, Pos at) const;
  [[nodiscard]] std::vector<ClosedStep> closed_steps() const;
  [[nodiscard]] bool has_no_way_round(const Map& map, const ClosedStep& diagonal) const;

  const Interpreter& read_;
  CellRange all_, drawn_;
  std::vector<State> cells_;
  std::vector<const ReadThing*> costly_;  // by cell, once there is any: the topmost thing that has a cost
  std::vector<Footprint> thin_walls_;
  std::vector<Segment> outlines_;  // of all walls that have shapes
  std::vector<OffCentre> undecided_;
  std::vector<ClosedStep> squeezes_;
};

}  // namespace gridreach::detail
