// Reads, writes and solves a problem's cases, driven by its declaration.
#pragma once

#include <string>

#include "formats/input.hpp"
#include "judge/problem.hpp"

namespace gridreach::judge {

/// The judge's output for a whole input. Throws InputError, naming the case, line and column.
/// Adds each case to `read`, if that is given.
std::string solve(const Problem& problem, const detail::Input& input, Cases* read = nullptr);

/// Whether the input satisfies all of the problem's constraints.
bool within_limits(const Problem& problem, const Cases& cases);

std::string cell_text(const GridField& field, char symbol);
std::string case_text(const Problem& problem, const Case& one);
std::string input_text(const Problem& problem, const Cases& cases);

}  // namespace gridreach::judge
