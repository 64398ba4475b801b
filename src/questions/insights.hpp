// What pictures need to know of an answer, beyond its public fields.
#pragma once

#include <string>
#include <vector>

#include "gridreach/breach.hpp"
#include "kernels/wall_scan.hpp"

namespace gridreach::detail {

struct WallSets {
  Grid grid;  ///< an open cell's label, and a wall's place in `sets`
  std::vector<RegionSet> sets;
};
/// The regions that each wall would join. O(cells).
WallSets wall_sets(const Breach& breach);

/// For a walk of route or check: each step at which the keys in hand change, and what they then are, in words.
std::vector<std::pair<Index, std::string>> hands_along(const Answer& answer, const std::vector<Pos>& path);

struct AnswerAccess {
  static const KeyNames& have(const Answer& answer) { return answer.have_; }
  static const KeyNames& spend(const Answer& answer) { return answer.spend_; }
  static const Labelling& labelling(const Breach& breach) { return *breach.labelling_; }
};

}  // namespace gridreach::detail
