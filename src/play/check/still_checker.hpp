// Checks a level in which only the player moves. Its hazards must be closed (see hazards.hpp).
#pragma once

#include <memory>

#include "play/check/checker.hpp"
#include "play/check/solver.hpp"
#include "play/targets.hpp"

namespace gridreach::detail {

/// The options must outlive it. Throws OutOfBudget.
std::unique_ptr<Checker> still_checker(const Map& map, const Targets& targets, const CheckOptions& options,
                                       const SolverMethods& methods);

}  // namespace gridreach::detail
