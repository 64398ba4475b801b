#include "jobs/stream.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/threads.hpp"
#include "jobs/limits.hpp"
#include "label/region_table.hpp"
#include "map/ground_area.hpp"
#include "map/map_defaults.hpp"
#include "os/memory.hpp"
#include "report/outputs.hpp"
#include "report/results/results.hpp"
#include "report/tables/table_file.hpp"

namespace gridreach::detail {
namespace {

constexpr Index default_allowance = 256 << 20, program_bytes = 16 << 20;
// Covers the row buffers of the readers, the wall scan and the writers.
constexpr Index bytes_a_column = 160;
constexpr Index bytes_a_listed_wall = 400;

// `peak` is the job's expected peak memory, of which the row source uses `for_reading`.
void warn_if_over_allowance(const Job& job, const Input& input, Index peak, Index for_reading) {
  if (!job.memory || peak <= std::max(*job.memory, least_allowance)) return;
  const bool mostly_reading = 2 * for_reading > peak && !job.load.radius;
  input.warn(
      cat("streaming it takes about ", byte_size(static_cast<double>(peak)), ", more than the ",
          byte_size(static_cast<double>(*job.memory)), " of ", option("memory"),
          mostly_reading ? ", most of it to read the file; save it in smaller strips or tiles, not interlaced" : ""));
}

}  // namespace

Index working_allowance(std::optional<Index> memory) {
  if (memory && *memory <= 0) throw UsageError(cat("memory is a count of bytes, so it cannot be ", *memory));
  const auto half_of_machine = static_cast<Index>(os::memory_limit() / 2);
  const Index allowance = std::min(memory.value_or(default_allowance), half_of_machine);
  return std::max(allowance - program_bytes, allowance / 2);
}

Grid::Type output_type(const Job& job, const LabelQuestion& question, Index cells) {
  return question.is_breach ? score_type(job.report.score, cells) : cell_type(cells);
}

std::shared_ptr<Result> stream(const Job& job, const LabelQuestion& question, const Front& front, const Input& input,
                               const RowSource& source) {
  const auto [rows, cols] = source.shape;
  const bool breach = question.is_breach;
  const bool writes = !job.outputs.empty();
  const Origin origin = source.origin();
  if (breach) require_even_cells(origin, source.shape, "breach");
  if (breach) require_no_wrap(origin, source.shape, question.wrap, "breach");
  const Wrap wrap = wrap_of(origin, source.shape, question.wrap);
  Outputs outputs(job.outputs, job.table, {rows, cols, output_type(job, question, rows * cols), origin});
  const TakeRow write_row = [&](const void* numbers, const Word* voids) { outputs.write_row(numbers, voids); };

  const std::unique_ptr<TableFile> table = job.table.empty() ? nullptr : open_table(outputs, job.table, origin);
  const TakeTable write_rows = [&](const Table& some_rows) { table->write(some_rows); };
  std::optional<TableShape> table_shape;
  if (table && !breach) {
    table_shape = {rows * cols, source.classes.value_or(ClassType()), origin.georeference};
    if (origin.georeference) warn_of_ground_area(*origin.georeference, about(origin));
    write_rows(RegionTable(*table_shape, 0).columns());
  }

  // Half of the remaining memory is for the current strips, and half for the summaries of all strips.
  const Index held = source.bytes_held + bytes_a_column * cols;
  const Index allowance = working_allowance(job.memory);
  const int threads = std::min(share_count(question.threads, rows * cols), 2);
  const StreamedLabelling::Settings settings{.rows = rows,
                                             .cols = cols,
                                             .neighbourhood = Neighbourhood(question.connectivity),
                                             .strip_bytes = std::max(allowance - held, allowance / 4) / 2 / threads,
                                             .top = job.report.top,
                                             .stage = breach || writes || table ? "pass 1 of 2" : "labelling",
                                             .wrap = wrap,
                                             .classes = source.classes,
                                             .has_allowed = source.has_allowed,
                                             .table = table_shape,
                                             .threads = threads,
                                             .area = true_areas(origin.georeference)};
  std::optional<StreamedLabelling> labelling(std::in_place, settings, source.next);
  while (source.rewind()) labelling.emplace(settings, source.next);
  const Index listed = breach ? std::min(job.report.top, 4 * labelling->regions().count) : 0;
  const Index peak = program_bytes + held + labelling->peak_bytes() + bytes_a_listed_wall * listed;
  warn_if_over_allowance(job, input, peak, source.bytes_held);
  front.before_saving();

  const MapOutline outline{source.shape, question.connectivity, source.origin(), labelling->data()};
  std::shared_ptr<Result> result = regions_result(outline, labelling->regions(), wrap, job.report);
  try {
    if (breach)
      result = breach_result(
          outline, labelling->rank_walls(source.next, job.report.score, writes ? write_row : nullptr), job.report);
    if (!breach && (writes || table))
      labelling->write_regions(source.next, writes ? write_row : nullptr, table ? write_rows : nullptr);
  } catch (const StreamedLabelling::RowsChanged&) {
    input.fail_changed();
  }
  if (table && breach) write_rows(result->table());
  if (table) table->finish();
  outputs.commit();
  return result;
}

}  // namespace gridreach::detail
