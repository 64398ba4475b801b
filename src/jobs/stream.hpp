// Answers regions or breach from rows that are read twice, and writes its outputs as the rows go by.
#pragma once

#include "jobs/job.hpp"
#include "jobs/label_file.hpp"
#include "jobs/row_source.hpp"

namespace gridreach::detail {

/// The bytes that a job has for itself and its source: its allowance, less what any run takes.
Index working_allowance(std::optional<Index> memory);

/// The type of the numbers that the job writes, for a map of this many cells.
Grid::Type output_type(const Job& job, const LabelQuestion& question, Index cells);

std::shared_ptr<Result> stream(const Job& job, const LabelQuestion& question, const Front& front, const Input& input,
                               const RowSource& source);

}  // namespace gridreach::detail
