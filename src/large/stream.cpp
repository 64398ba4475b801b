#include "large/stream.hpp"

#include <algorithm>

#include "large/allowance.hpp"
#include "report/findings.hpp"
#include "report/outputs.hpp"

namespace gridreach::detail {
namespace {

constexpr Index default_allowance = 256 << 20, program_bytes = 16 << 20;
// The rows that readers, the scan of walls and writers each keep.
constexpr Index bytes_a_column = 160;
constexpr Index bytes_a_listed_wall = 400;

}  // namespace

Index working_allowance(const FileOptions& options) {
  if (options.memory && *options.memory <= 0)
    throw UsageError(cat("memory is a count of bytes, so it cannot be ", *options.memory));
  const auto half_of_machine = static_cast<Index>(os::memory_limit() / 2);
  const Index allowance = std::min(options.memory.value_or(default_allowance), half_of_machine);
  return std::max(allowance - program_bytes, allowance / 2);
}

Report stream(const FileJob& job, const Input& input, const RowSource& source) {
  const FileOptions& options = job.options;
  const auto [rows, cols] = source.shape;
  const bool breach = job.question == FileJob::Question::breach;
  const bool writes = !options.outputs.empty();
  const Origin origin = source.origin();
  Outputs outputs(options.outputs, {rows, cols, job.number_type(rows * cols), origin});
  const TakeRow write_row = [&](const void* numbers, const Word* voids) { outputs.write_row(numbers, voids); };

  // Half of what is left is for a strip, and half for the summaries of all strips.
  const Index held = source.bytes_held + bytes_a_column * cols;
  const Index allowance = working_allowance(options);
  const StreamedLabelling::Plan plan{rows,
                                     cols,
                                     options.connectivity,
                                     std::max(allowance - held, allowance / 4) / 2,
                                     options.report.top,
                                     breach || writes ? "pass 1 of 2" : "labelling"};
  std::optional<StreamedLabelling> labelling(std::in_place, plan, source.next);
  while (source.rewind()) labelling.emplace(plan, source.next);
  const Index listed = breach ? std::min(options.report.top, 4 * labelling->regions().count) : 0;
  const Index peak = program_bytes + held + labelling->peak_bytes() + bytes_a_listed_wall * listed;
  if (options.memory && peak > std::max(*options.memory, least_allowance)) {
    input.warn(cat("streaming it takes about ", byte_size(static_cast<double>(peak)), ", more than the ",
                   byte_size(static_cast<double>(*options.memory)), " of --memory",
                   2 * source.bytes_held > peak && !options.load.radius
                       ? ", most of it to read the file; save it in smaller strips or tiles, not interlaced"
                       : ""));
  }
  job.before_saving();

  Findings findings{
      rows, cols, options.connectivity, source.origin(), options.report, labelling->regions(), labelling->data_cells()};
  try {
    if (breach)
      findings.answer = labelling->judge_walls(source.next, options.report.score, writes ? write_row : nullptr);
    if (!breach && writes) labelling->write_labels(source.next, write_row);
  } catch (const StreamedLabelling::RowsChanged&) {
    input.fail_changed();
  }
  outputs.commit();
  return report_of(std::move(findings));
}

}  // namespace gridreach::detail
