// The reasons for a verdict.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "gridreach/check.hpp"
#include "play/check/board.hpp"
#include "play/check/level_graph.hpp"

namespace gridreach::detail {

/// Explains why the last step of a losing walk loses. `path` has the cells of the walk.
std::string why_lost(const LevelGraph& level, const Walk& walk, const std::vector<Pos>& path);

/// The parts of such an explanation: what a step does, and what follows from it.
std::string words_for_link(const Map& map, std::size_t number, Pos at);
std::string words_for_spending(const KeyRing& ring, const Spend& spend, Pos at);
const char* words_for_loss(const Rules& rules);

/// Explains why a level cannot be won.
std::string why_unwinnable(const LevelGraph& level, const PlayMoves& moves, int threads);

/// The key names without which the level cannot be won, sorted. This and the next two functions throw OutOfBudget.
std::vector<std::string> find_needed_keys(const Board& board, const LevelGraph& level,
                                          const std::vector<Action>& walkthrough, Index budget);

/// For each needed name, the walls such that removing any one of them makes the name unnecessary.
std::map<std::string, std::vector<Pos>> find_skips(const Board& board, const LevelGraph& level,
                                                   const std::vector<std::string>& needed, Index budget);

/// For a level that cannot be won, the walls such that removing any one of them fixes the level.
std::vector<Pos> find_repairs(const Board& board, const LevelGraph& level, Index budget);

}  // namespace gridreach::detail
