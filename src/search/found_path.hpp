// What a search for one route is asked, and what it finds.
#pragma once

#include <vector>

#include "gridreach/objective.hpp"
#include "map/costs.hpp"

namespace gridreach::detail {

struct PathRules {
  Sum sum = Sum::steps;  ///< what it is to be shortest by
  Index most_breaks = 0;
};

struct FoundPath {
  std::vector<Pos> path{};  ///< empty if there is none
  double cost = 0;          ///< if it is shortest by that
  std::vector<Flip> flips{};
};

}  // namespace gridreach::detail
