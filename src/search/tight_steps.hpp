// Finds which steps are tight (see tight_moves.hpp), for all cells at once.
#pragma once

#include <array>
#include "search/cost_search.hpp"

namespace gridreach::detail {

/// A square of 8 x 8 cells is one word: a byte for each row, and in it a bit for each column.
inline constexpr Index square_side = 8;
/// By direction: the cells of a square from which the step in that direction is tight.
using TightSteps = std::array<Word, 8>;

/// Returns the squares row by row. O(cells).
Buffer<TightSteps> find_tight_steps(const MoveGraph& graph, const LeastCosts& costs, int threads);

}  // namespace gridreach::detail
