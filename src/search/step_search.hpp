// The least steps from some sources to every cell.
//
// Tiles count steps in 16 bits, so the search goes in rounds. Each is a search of its own, up to a limit: the cells
// under the limit are then done, and those at it are the next round's sources. A round whose tiles have no room in the
// answer also ends when it holds many, which keeps the memory small. Between rounds, a narrow front is walked on.
#pragma once

#include "gridreach/answer.hpp"
#include "map/source_runs.hpp"
#include "search/move_graph.hpp"

namespace gridreach::detail {

struct StepCounts {
  Grid grid{};  ///< -1 where not reached
  Index reached = 0, farthest = 0;
};

/// The graph must be of Sum::steps, and the sources open.
/// Without a grid, a short search takes the same time on a map of any size.
StepCounts count_steps(const MoveGraph& graph, const SourceRuns& sources, Index most_steps, bool wants_grid);

/// The most steps in one round. Tests lower it.
inline Index longest_round = 32000;

}  // namespace gridreach::detail
