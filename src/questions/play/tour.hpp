// The shortest walk where keys, doors or things to collect make the order matter.
#pragma once

#include <vector>

#include "questions/play/budget.hpp"
#include "questions/play/rules.hpp"

namespace gridreach::detail {

/// Its cells, or none. Throws OutOfBudget.
std::vector<Pos> shortest_tour(const Map& map, const Rules& rules, int connectivity, Index most_breaks, Budget& budget);

}  // namespace gridreach::detail
