// Checks a level in which things move.
#pragma once

#include <memory>

#include "play/check/checker.hpp"
#include "play/check/solver.hpp"
#include "play/targets.hpp"

namespace gridreach::detail {

/// The options must outlive it. Throws OutOfBudget.
std::unique_ptr<Checker> motion_checker(const Map& map, const Targets& targets, const CheckOptions& options,
                                        const SolverMethods& methods);

}  // namespace gridreach::detail
