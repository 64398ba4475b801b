// Scores the walls of a map that has been labelled in memory, with halos. Each function is O(cells).
#pragma once

#include <vector>

#include "label/labelling.hpp"
#include "label/wall_ranking.hpp"
#include "label/wall_scan.hpp"

namespace gridreach::detail {

/// Each wall's score, and 0 elsewhere.
Grid score_walls(const Labelling& labelling, Score score);

/// The best `count` walls, best first, one for each set of regions.
WallRanking best_walls(const Labelling& labelling, Index count, Score score);

struct WallSets {
  Grid grid;  ///< an open cell's label; a breakable wall's index in `sets`; otherwise -1
  std::vector<RegionSet> sets;
};
/// The regions that each wall would join.
WallSets wall_sets(const Breach& breach);

}  // namespace gridreach::detail
