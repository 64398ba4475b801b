// Counts steps a cell at a time, where a search has narrowed to a few corridors. A visit to a tile would find only one
// row of cells there.
#pragma once

#include "gridreach/answer.hpp"
#include "search/move_graph.hpp"

namespace gridreach::detail {

struct CorridorWalk {
  static constexpr std::size_t widest = 8;

  /// Only where each move is a step that can be taken back. Then `behind` parts the front from all that was passed.
  static bool suits(const MoveGraph& graph);

  /// Moves the front on until it ends, widens or is at `most_steps`. The grid has the steps of the cells before the
  /// front and -1 elsewhere, and gets those that are found.
  void follow(const MoveGraph& graph, Grid& grid, Index most_steps);

  std::vector<Pos> front;
  Index steps = 0;            ///< of the front
  std::vector<Pos> behind{};  ///< the front of one step before, if it has moved
  Index passed = 0;           ///< the cells that it has left
};

}  // namespace gridreach::detail
