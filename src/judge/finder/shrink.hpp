// Shrinks a failing input while it still fails in the same way and stays within the problem's constraints.
#pragma once

#include "judge/finder/generator.hpp"
#include "judge/finder/trial.hpp"

namespace gridreach::judge {

struct Shrunk {
  Trial trial;
  bool needs_every_case = false;  ///< there are several cases, and removing any one makes it pass
};

/// Returns the best input so far after a few thousand runs or half a minute.
Shrunk shrink(const Bench& bench, Trial failure, Generator& generator);

}  // namespace gridreach::judge
