// Compares a best case with the objective. The best case must be built from the marks of the same rules.
#pragma once

#include <string>
#include <vector>

#include "play/best_case.hpp"
#include "play/rules.hpp"

namespace gridreach::detail {

/// Does the best case meet the objective, given the things that `held` has already collected? False proves that the
/// level cannot be won.
bool wins_at_best(const Rules& rules, const BestCase& best, const Inventory& held);

/// Describes each goal or thing to collect that the best case did not reach.
std::vector<std::string> missed_at_best(const Rules& rules, const BestCase& best);

}  // namespace gridreach::detail
