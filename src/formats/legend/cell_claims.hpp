// Decides what each cell is when several things overlap on it.
#pragma once

#include <vector>

#include "base/bit_grid.hpp"
#include "formats/legend/scene_grid.hpp"

namespace gridreach::detail {

/// Where things overlap, the claim that is later in this list wins. `blank` means the legend's `empty`, and overrides
/// the format's default for the cell.
enum class Claim : std::uint8_t { outside, none, blank, floor, wall, void_, bridge, doorway };

class CellClaims {
 public:
  CellClaims(const Interpreter& read, const SceneGrid& grid, std::span<const Index> levels);

  [[nodiscard]] Claim claim_of(const ReadThing& thing) const;
  void cover(Pos at, const ReadThing& thing, Claim claim) {
    State& state = cells_[at.row * all_.end.col + at.col];
    if (state.claim == Claim::outside) return;
    state = {std::max(state.claim, claim), static_cast<Sides>(state.enter & thing.enter),
             static_cast<Sides>(state.exit & thing.exit),
             state.has_own_claim || (claim != Claim::none && !thing.is_a_place())};
    if (thing.cost) give(cost_givers_, at, thing);
    if (thing.ice) give(ice_givers_, at, thing);
  }
  /// Covers each cell of the footprint that is on the map, and records the steps that the footprint may close.
  void cover(const Footprint& footprint, const ReadThing& thing);
  /// Call this after the last cover(). A door or bridge that shares a cell with a wall, but does not lie on the wall,
  /// does not make a hole in it.
  void decide_shared_cells();

  [[nodiscard]] bool is_walled(Pos at) const {
    const Claim claim = cells_[at.row * all_.end.col + at.col].claim;
    return claim == Claim::wall || claim == Claim::void_;
  }
  [[nodiscard]] bool is_bridged(Pos at) const { return cells_[at.row * all_.end.col + at.col].claim == Claim::bridge; }
  [[nodiscard]] std::vector<Segment> edges_of_thin_walls() const;

  /// Writes the walls, void, sides, costs, ice and closed steps into a map that is all floor. Returns the cells that no
  /// thing covers.
  BitGrid settle(Map& map) const;

 private:
  struct State {
    Claim claim;
    Sides enter = all_sides, exit = all_sides;
    bool has_own_claim = false;  // from a thing of the file, and not from a place of the legend
  };
  // A door or a bridge that does not contain the centre of its cell.
  struct OffCentre {
    Pos at;
    Point lies_at;
    Claim claim;
  };
  void give(std::vector<const ReadThing*>& givers, Pos at, const ReadThing& thing) const;
  bool settle(Map& map, Pos at) const;
  [[nodiscard]] std::vector<ClosedStep> closed_steps() const;
  [[nodiscard]] bool has_no_way_round(const Map& map, const ClosedStep& diagonal) const;

  const Interpreter& read_;
  CellRange all_, drawn_;
  std::vector<State> cells_;
  std::vector<const ReadThing*> cost_givers_;  // for each cell, the topmost thing with a cost; allocated on first use
  std::vector<const ReadThing*> ice_givers_;   // likewise
  std::vector<Footprint> thin_walls_;
  std::vector<Segment> outlines_;  // the edges of all walls that have shapes
  std::vector<OffCentre> undecided_;
  std::vector<ClosedStep> corner_diagonals_;
};

}  // namespace gridreach::detail
