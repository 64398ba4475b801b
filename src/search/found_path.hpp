// The options and the result of a search for one route.
#pragma once

#include <vector>

#include "gridreach/objective.hpp"
#include "map/costs.hpp"

namespace gridreach::detail {

struct PathRules {
  Sum sum = Sum::steps;  ///< the quantity to minimise
  Index most_breaks = 0;
};

struct FoundPath {
  std::vector<Pos> path{};  ///< empty if there is none
  double cost = 0;          ///< valid only in a search by cost
  std::vector<Flip> flips{};
  std::vector<BlockMove> block_moves{};
  Index moves = 0;  ///< the steps that the player chooses
};

}  // namespace gridreach::detail
