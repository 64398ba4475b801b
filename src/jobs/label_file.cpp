#include "jobs/label_file.hpp"

#include <algorithm>

#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "jobs/asking.hpp"
#include "jobs/memory_estimate.hpp"
#include "jobs/second_rasters.hpp"
#include "jobs/stream.hpp"
#include "map/marks.hpp"
#include "map/review.hpp"
#include "report/findings.hpp"
#include "report/outputs.hpp"
#include "report/table_file.hpp"

namespace gridreach {

using namespace detail;

namespace {

class FileLabelling {
 public:
  FileLabelling(const Job& job, const Front& front)
      : job_(job), front_(front), allowance_(working_allowance(job.memory)), input_(job.files.at(0)) {}

  [[nodiscard]] Report run() const {
    const std::optional<Pos> shape = raster_shape(input_, job_.load);
    if (shape && must_stream_file(*shape)) return stream_file();
    Map map = read_maps(input_, job_.load, Wanted::one_map, true)[0];

    if (must_stream_map(map)) return stream_map(map);
    const Report report = job_.question == Question::breach ? breach_report(map) : regions_report(map);
    front_.before_saving();
    return save_with_table(report, job_.outputs, job_.table);
  }

 private:
  // Each of these two throws InputError if the work can be neither streamed nor held.
  [[nodiscard]] bool must_stream_file(Pos shape) const {
    require_shape(shape.row, shape.col);
    if (is_pictured(shape)) {
      require_room_to_draw(shape);
      return false;
    }
    if (!job_.load.legend.empty() || !job_.load.level.empty()) {
      require_room(shape, "a raster is not streamed through a legend", sizeof(std::uint32_t), false);
      return false;
    }
    constexpr Index most_bytes_a_class = 8;
    const Index classes = job_.load.values == Values::classes ? shape.row * shape.col * most_bytes_a_class / 4 : 0;
    return bytes_of_planes(shape) + classes > allowance_ / 8;
  }

  [[nodiscard]] bool must_stream_map(const Map& map) const {
    const Pos shape{map.rows(), map.cols()};
    if (is_pictured(shape)) {
      require_room_to_draw(shape);
      return false;
    }
    if (terrain_of(map).has_sides() || !closed_steps(map).empty() || !map.doors().empty() || !map.links().empty()) {
      require_room(shape, "pipes, doors and links cannot be streamed", least_labelling_bytes, !job_.outputs.empty());
      return false;
    }
    return !fits(map);
  }

  [[nodiscard]] bool is_pictured(Pos shape) const {
    const auto is_picture = [](const auto& output) { return picture_format(output) != PictureFormat::none; };
    return front_.draws(shape) || std::ranges::any_of(job_.outputs, is_picture);
  }

  void require_room_to_draw(Pos shape) const {
    require_room(shape, "a picture cannot be streamed", least_labelling_bytes, true);
  }

  void require_room(Pos shape, const char* why, double bytes_a_cell, bool has_grid) const {
    const MemoryEstimate estimate{.what = job_.question == Question::breach ? "breach" : "regions",
                                  .why = why,
                                  .bytes_a_cell = bytes_a_cell,
                                  .has_grid = [=](Pos) { return has_grid; },
                                  .allowance = job_.memory};
    estimate.require(input_, shape);
  }

  [[nodiscard]] bool fits(const Map& map) const {
    constexpr Index most_bytes_a_cell = 300;
    const Index cells = map.rows() * map.cols();
    const Index left = allowance_ - (job_.outputs.empty() ? 0 : cells * size_of(output_type(job_, cells)));
    if (cells == 0 || cells <= left / most_bytes_a_cell) return true;
    return left > 0 &&
           labelling_bytes(terrain_of(map), job_.question == Question::regions && !job_.table.empty()) <= left;
  }

  [[nodiscard]] Report stream_file() const {
    const RowSource rows = rows_of_file(input_, job_.load);
    Map unmarked;
    MapAccess::edit_origin(unmarked) = rows.origin();
    return stream_rows(unmarked, rows);
  }

  // For a map whose bits fit, but not its labels.
  [[nodiscard]] Report stream_map(const Map& map) const { return stream_rows(map, rows_of_map(map)); }

  [[nodiscard]] Report stream_rows(const Map& marks, const RowSource& rows) const {
    std::vector<std::string> warnings = origin_of(marks).warnings;
    const WarningLog log(warnings);
    review_map(marks, Reading::mask, job_.have);
    Findings findings = job_.allowed.empty() ? stream(job_, front_, input_, rows) : stream_with_allowed(rows);
    findings.warnings = warnings;
    return report_of(std::move(findings));
  }

  [[nodiscard]] Findings stream_with_allowed(const RowSource& rows) const {
    const Input input(job_.allowed);
    const LoadOptions options = options_for_allowed(input);
    const RowSource allowed =
        raster_shape(input, options) ? rows_of_file(input, options) : rows_of_map(read_allowed(input, rows.shape));
    return stream(job_, front_, input_, with_allowed(rows, allowed));
  }

  [[nodiscard]] Report regions_report(const Map& map) const {
    Job job = job_;
    job.wants_cells = !job.outputs.empty() || front_.draws({map.rows(), map.cols()});
    return Report(ask_regions(job, map), job.report);
  }

  [[nodiscard]] Report breach_report(Map& map) const {
    Job job = job_;
    job.allowed_map = read_allowed(job, map);
    job.wants_cells = !job.outputs.empty() && job.report.score == Score::joined;
    return Report(ask_breach(job, map), job.report);
  }

  const Job& job_;
  const Front& front_;
  Index allowance_;
  Input input_;
};

Job job_of(Question question, const std::filesystem::path& file, const FileOptions& options) {
  return {.question = question,
          .files = {file},
          .load = options.load,
          .report = options.report,
          .outputs = options.outputs,
          .table = options.table,
          .memory = options.memory,
          .connectivity = options.connectivity,
          .threads = options.threads,
          .have = options.have,
          .wrap = options.wrap,
          .allowed = options.allowed};
}

}  // namespace

Report detail::label_file(const Job& job, const Front& front) {
  require_connectivity(job.connectivity);
  std::ranges::for_each(job.outputs, require_output_format);
  if (!job.table.empty()) require_table_format(job.table);
  const bool is_breach = job.question == Question::breach;
  if (is_breach && job.load.values == Values::classes) refuse_classes("breach");
  if (is_breach && job.wrap != Wrap::none) throw UsageError(option("wrap") + " is for regions, and not for breach");
  if (!is_breach && !job.allowed.empty()) throw UsageError(option("allowed") + " is for breach, and not for regions");
  return FileLabelling(job, front).run();
}

Report regions_of_file(const std::filesystem::path& file, const FileOptions& options) {
  return label_file(job_of(Question::regions, file, options), {});
}

Report breach_of_file(const std::filesystem::path& file, const FileOptions& options) {
  return label_file(job_of(Question::breach, file, options), {});
}

}  // namespace gridreach
