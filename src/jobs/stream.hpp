// Answers regions or breach in two passes over the rows, and writes the outputs row by row.
#pragma once

#include "jobs/job.hpp"
#include "jobs/label_file.hpp"
#include "jobs/row_source.hpp"

namespace gridreach::detail {

/// The bytes available to a job and its row source: its allowance minus the program's fixed overhead.
Index working_allowance(std::optional<Index> memory);

/// The type of the numbers that the job writes, for a map of this many cells.
Grid::Type output_type(const Job& job, const LabelQuestion& question, Index cells);

std::shared_ptr<Result> stream(const Job& job, const LabelQuestion& question, const Front& front, const Input& input,
                               const RowSource& source);

}  // namespace gridreach::detail
