#include <algorithm>
#include <utility>

#include "base/notify.hpp"
#include "base/pack.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "label/labelling.hpp"
#include "map/answer_access.hpp"
#include "map/sources.hpp"
#include "report/findings.hpp"
#include "report/outputs.hpp"
#include "report/picture/picture.hpp"
#include "report/table_file.hpp"
#include "report/tables.hpp"

namespace gridreach {

using namespace detail;

namespace {

// Only these reports need a count of the whole map; a short spread must not pay for one.
template <class Figures>
constexpr bool counts_cells = std::is_same_v<Figures, RegionFigures> || std::is_same_v<Figures, BreachFigures> ||
                              std::is_same_v<Figures, ChokeFigures> || std::is_same_v<Figures, Join>;

template <class Figures>
std::shared_ptr<Findings> gather(const Answer& answer, const ReportOptions& options, Figures figures,
                                 std::function<Grid()> grid) {
  listed_count(options.top);
  const Map& map = answer.map();
  const Index data_cells = counts_cells<Figures> ? count_data_cells(map) : map.rows() * map.cols();
  auto findings = std::make_shared<Findings>(Findings{map.rows(), map.cols(), answer.connectivity(), origin_of(map),
                                                      options, std::move(figures), data_cells, map, std::move(grid)});
  findings->warnings = origin_of(map).warnings;
  std::ranges::copy(AnswerAccess::warnings(answer), std::back_inserter(findings->warnings));
  return findings;
}

// The step at which the path first comes to each cell; -1 off it.
Grid steps_along(const Map& map, const std::vector<Pos>& path) {
  const Index cells = map.rows() * map.cols();
  return with_cell_type(std::max<Index>(cells, std::ssize(path)), [&]<class T>(T) {
    Buffer<T> steps = make_buffer<T>(cells);
    std::fill_n(steps.get(), cells, -1);
    for (Index step = std::ssize(path); step-- > 0;)
      steps[path[step].row * map.cols() + path[step].col] = static_cast<T>(step);
    return to_grid(std::move(steps), map.rows(), map.cols());
  });
}

// 1 at these cells, and 0 elsewhere.
Grid ones_at(const Map& map, const std::vector<Pos>& cells) {
  Buffer<std::int32_t> ones = make_buffer<std::int32_t>(map.rows() * map.cols());
  std::fill_n(ones.get(), map.rows() * map.cols(), 0);
  for (const Pos at : cells) ones[at.row * map.cols() + at.col] = 1;
  return to_grid(std::move(ones), map.rows(), map.cols());
}

void require_cells(const Findings& findings) {
  if (!findings.grid)
    throw UsageError("this map was streamed and is not in memory; name the outputs with the question");
}

std::function<Grid()> ready(const Grid& grid) {
  return [grid] { return grid; };
}

}  // namespace

Report::Report(const Regions& answer, const ReportOptions& options) {
  const auto findings = gather(answer, options, tally(answer.sizes(), options.top), ready(answer.labels()));
  findings->regions = answer;
  findings->wrap = AnswerAccess::labelling(answer).wrap();
  findings_ = findings;
}

Report::Report(const Breach& answer, const ReportOptions& options) {
  const auto findings = gather(
      answer, options, BreachFigures{answer.walls(), answer.top(options.top, options.score), answer.allowed_walls()},
      options.score == Score::gain ? [answer] { return answer.gain(); } : ready(answer.joined()));
  findings->breach = answer;
  findings_ = findings;
}

Report::Report(const Choke& answer, const ReportOptions& options)
    : findings_(gather(answer, options, ChokeFigures{answer, answer.cut_cells(), answer.top(options.top)},
                       ready(answer.loss()))) {}

Report::Report(const Join& answer, const ReportOptions& options)
    : findings_(gather(answer, options, answer, [answer] { return ones_at(answer.map(), answer.broken()); })) {}

Report::Report(const Spread& answer, const ReportOptions& options)
    : findings_(gather(answer, options, answer, ready(answer.distance()))) {}

Report::Report(const Cost& answer, const ReportOptions& options) {
  require_end_of_corridor(options.write, options.to.has_value());
  if (options.to) require_standable(answer.map(), *options.to, {}, "goal");
  const Grid grid = options.write == Write::corridor  ? answer.corridor({*options.to})
                    : options.write == Write::nearest ? answer.nearest()
                                                      : answer.cost();
  findings_ = gather(answer, options, CostFigures{answer, options.to ? answer.path(*options.to) : std::vector<Pos>()},
                     ready(grid));
}

Report::Report(const Keys& answer, const ReportOptions& options)
    : findings_(gather(answer, options, answer, ready(answer.sphere()))) {}

Report::Report(const Route& answer, const ReportOptions& options)
    : findings_(gather(answer, options, answer, [answer] { return steps_along(answer.map(), answer.path()); })) {}

Report::Report(const Check& answer, const ReportOptions& options)
    : findings_(gather(answer, options, answer, [answer] {
        return steps_along(answer.map(), answer.trap() ? answer.trap()->path : answer.path());
      })) {}

std::string Report::json() const { return to_json(*findings_); }

std::string Report::summary() const { return to_summary(*findings_); }

std::string Report::png() const {
  require_cells(*findings_);
  return draw_png(*findings_);
}

void Report::save(const std::vector<std::filesystem::path>& files) const { save_with_table(*this, files, {}); }

Table Report::table() const { return to_table(*findings_); }

void Report::save_table(const std::filesystem::path& file) const {
  require_table_format(file);
  save_with_table(*this, {}, file);
}

Report detail::save_with_table(const Report& report, const std::vector<std::filesystem::path>& files,
                               const std::filesystem::path& table) {
  if (files.empty() && table.empty()) return report;
  Findings findings = findings_of(report);
  const WarningLog log(findings.warnings);
  if (!files.empty()) require_cells(findings);
  const bool has_numbers = std::ranges::count(files, PictureFormat::none, picture_format) > 0;
  const Grid grid = has_numbers ? findings.grid() : Grid();
  if (has_numbers && grid.data() == nullptr)
    throw UsageError("the per-cell answer was left out, so there is nothing to save");
  Outputs outputs(files, table, {grid.rows(), grid.cols(), grid.type(), findings.origin});
  for (const std::filesystem::path& file : files) {
    if (picture_format(file) == PictureFormat::png) outputs.open(file).append(report.png());
    if (picture_format(file) == PictureFormat::page)
      outputs.open(file).append(draw_page({describe_for_page(findings)}));
  }
  const BitGrid& voids = terrain_of(findings.map).voids;
  for (Index row = 0; row < grid.rows(); ++row) {
    progress("writing", static_cast<double>(row), static_cast<double>(grid.rows()));
    outputs.write_row(row_of(grid, row), voids ? voids.row(row) : nullptr);
  }
  if (!table.empty()) {
    TableFile file(outputs, table, findings.origin);
    file.write(report.table());
    file.finish();
  }
  outputs.commit();
  return report_of(findings);
}

struct detail::ReportAccess {
  static const Findings& findings(const Report& report) { return *report.findings_; }
  static Report report(Findings findings) { return Report(std::make_shared<Findings>(std::move(findings))); }
};

void detail::require_end_of_corridor(Write write, bool has_end) {
  if (write == Write::corridor && !has_end)
    throw UsageError(cat("a corridor leads from the sources to a cell; name it with ", option("to")));
}

Report detail::report_of(Findings findings) { return ReportAccess::report(std::move(findings)); }

const Findings& detail::findings_of(const Report& report) { return ReportAccess::findings(report); }

}  // namespace gridreach
