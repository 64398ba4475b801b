// The problems, described for a learner.
#pragma once

#include <string>

#include "judge/problem.hpp"

namespace gridreach::judge {

/// Returns one line for each problem.
std::string list_problems();

/// Describes the problem's formats, limits, solution idea and usual mistakes.
std::string about(const Problem& problem);

}  // namespace gridreach::judge
