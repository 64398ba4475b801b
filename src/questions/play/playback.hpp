// Turns plans into walks over places, and walks into cells and actions.
#pragma once

#include <vector>

#include "gridreach/check.hpp"
#include "questions/play/solver.hpp"

namespace gridreach::detail {

/// Makes the plan's decisions, fetching the nearest keys as they are needed. With `finish`, goes on to win.
Walk play(const Level& level, const Plan& plan, bool finish);

/// Every cell, the start included.
std::vector<Pos> cells_of(const Map& map, int connectivity, const Board& board, const Walk& walk);

std::vector<Action> actions_of(const Level& level, const Board& board, const Walk& walk);

}  // namespace gridreach::detail
