// Kernels on the same tile of two searches.
#pragma once

#include <utility>

#include "gridreach/map.hpp"

namespace gridreach::detail {

/// Returns the first cell with the least sum, and that sum. It leaves out the cells where `one` exceeds `most_of_one`.
std::pair<int, double> least_sum(const double* one, double most_of_one, const double* other);

double least_in_tile(const double* cells);

/// For `count` cells of a row: lowers `extra` to the amount by which the sum exceeds `cost`, if that is at most `most`.
void lower_to_extra_costs(const double* one, const double* other, Index count, double cost, double most, double* extra);

}  // namespace gridreach::detail
