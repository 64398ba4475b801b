// Divides a map into the places that check searches.
#pragma once

#include <span>
#include <vector>

#include "label/region_graph.hpp"
#include "play/layout.hpp"
#include "play/rules.hpp"

namespace gridreach::detail {

/// Relates a layout to the map's cells. Every cell at which something happens is a separate place, so a player can walk
/// past a key without taking it exactly where the map allows that. Regions with no arc in or out are left out.
class Board {
 public:
  /// The moves and the rules must outlive the board.
  Board(const PlayMoves& moves, const Rules& rules, int threads);

  [[nodiscard]] const PlayMoves& moves() const { return moves_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Place start() const { return start_; }
  /// -1 for a cell that is closed, off the map, or in a region that was left out.
  [[nodiscard]] Place place_at(Pos at) const { return place_of_[graph_.node_at(at)]; }
  /// The places that are single cells come after the regions, in scan order.
  [[nodiscard]] std::span<const Pos> single_cells() const { return graph_.single_cells(); }
  /// These two must not be called for a gate.
  [[nodiscard]] bool is_cell(Place place) const { return place >= first_cell_; }
  [[nodiscard]] Pos cell(Place place) const { return single_cells()[layout_.ground_of(place) - first_cell_]; }

 private:
  void number_places();

  const PlayMoves& moves_;
  RegionGraph graph_;
  std::vector<Place> place_of_;  // by node
  Place first_cell_ = 0, start_ = 0;
  Layout layout_;
};

}  // namespace gridreach::detail
