// Answers regions or breach from rows that are read twice, and writes its outputs as the rows go by.
#pragma once

#include "jobs/job.hpp"
#include "jobs/row_source.hpp"
#include "report/findings.hpp"

namespace gridreach::detail {

/// The bytes that a job has for itself and its source: its allowance, less what any run takes.
Index working_allowance(std::optional<Index> memory);

/// The type of the numbers that the job writes, for a map of this many cells.
Grid::Type output_type(const Job& job, Index cells);

Findings stream(const Job& job, const Front& front, const Input& input, const RowSource& source);

}  // namespace gridreach::detail
