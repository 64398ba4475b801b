// For each question: load within the limits, ask, and deliver.
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/source_file.hpp"
#include "jobs/asking.hpp"
#include "jobs/check_files.hpp"
#include "jobs/job.hpp"
#include "jobs/label_file.hpp"
#include "jobs/limits.hpp"
#include "jobs/memory_estimate.hpp"
#include "jobs/route_pairs.hpp"
#include "jobs/second_rasters.hpp"
#include "map/sources.hpp"
#include "report/findings.hpp"
#include "report/table_file.hpp"
#include "search/join/planning.hpp"

namespace gridreach::detail {
namespace {

// Must the answer have a number for each cell, to be saved or drawn?
bool wants_cells(const Job& job, const Front& front, Pos shape) { return !job.outputs.empty() || front.draws(shape); }

Map load_within(const Job& job, const MemoryEstimate& estimate) {
  const bool sums_costs = job.question == Question::cost || job.question == Question::route;
  return read_maps_within(Input(job.files.at(0)), job.load, estimate, Wanted::one_map, !sums_costs)[0];
}

// The file becomes one of the map's inputs, which no output replaces.
std::optional<SourceRuns> read_sources_file(const Job& job, Map& map) {
  if (!job.sources_file) return std::nullopt;
  const Input input(*job.sources_file);
  SourceRuns runs = read_sources(input, map);
  std::ranges::copy(input.files_read(), std::back_inserter(MapAccess::edit_origin(map).inputs));
  return runs;
}

Conclusion run_choke(const Job& job, const Front& front) {
  constexpr double bytes_a_cell = 14;
  const Map map = load_within(job, cannot_stream(job, "choke", bytes_a_cell, [](Pos) { return false; }));
  deliver(job, front, Report(ask_choke(job, map), job.report));
  return Conclusion::yes;
}

Conclusion run_join(Job job, const Front& front) {
  const auto has_grid = [&](Pos shape) { return wants_cells(job, front, shape); };
  const Input input(job.files.at(0));
  Map map = read_maps_within(input, job.load, cannot_stream(job, "join", 1, has_grid))[0];
  job.allowed_map = read_allowed(job, map);
  job.prices_map = read_prices(job, map);
  const double cells = std::max(static_cast<double>(map.rows() * map.cols()), 1.0);
  cannot_stream(job, "join", bytes_to_join(map, join_options(job)) / cells, has_grid)
      .require(input, {map.rows(), map.cols()});
  deliver(job, front, Report(ask_join(job, map), job.report));
  return Conclusion::yes;
}

Conclusion run_spread(Job job, const Front& front) {
  const auto has_grid = [&](Pos shape) { return wants_cells(job, front, shape); };
  const double bytes_of_tiles = job.steps ? 0 : 0.125;  // a short search reads only those that it touches
  Map map = load_within(job, cannot_stream(job, "spread", bytes_of_tiles, has_grid));
  job.source_runs = read_sources_file(job, map);
  job.wants_cells = has_grid({map.rows(), map.cols()});
  deliver(job, front, Report(ask_spread(job, map), job.report));
  return Conclusion::yes;
}

Conclusion run_cost(Job job, const Front& front) {
  require_end_of_corridor(job.report.write, job.to || job.to_point || job.named_to);
  const double bytes_of_grids = std::array{8, 12, 16}[static_cast<std::size_t>(job.report.write)];
  Map map = load_within(job, cannot_stream(job, "cost", bytes_of_grids, [](Pos) { return false; }));
  const std::optional<Pos> to = job.report.to = job.to_on(map);
  if (to) require_standable(map, *to, {}, "goal");
  job.source_runs = read_sources_file(job, map);
  const Report report(ask_cost(job, map), job.report);
  deliver(job, front, report);
  return to && std::get<CostFigures>(findings_of(report).answer).path.empty() ? Conclusion::no : Conclusion::yes;
}

Conclusion run_keys(Job job, const Front& front) {
  const auto has_grid = [&](Pos shape) { return wants_cells(job, front, shape); };
  const Map map = load_within(job, cannot_stream(job, "keys", least_labelling_bytes, has_grid));
  job.wants_cells = has_grid({map.rows(), map.cols()});
  deliver(job, front, Report(ask_keys(job, map), job.report));
  return Conclusion::yes;
}

Conclusion run_route(const Job& job, const Front& front) {
  const auto has_grid = [&](Pos) { return !job.outputs.empty(); };
  if (job.pairs) require_no_single_route(job);
  const MemoryEstimate estimate = cannot_stream(job, "route", sizeof(std::uint32_t), has_grid);
  const Map map = load_in_time(job, job.files.at(0), [&] { return std::vector{load_within(job, estimate)}; })[0];
  const MemoryAllowance allowance = allow_what_is_left(job);
  if (job.pairs) return route_pairs(job, front, map, route_options(job, map));
  const Route found = ask_route(job, map);
  deliver(job, front, Report(found, job.report));
  return conclusion_of_route(found);
}

Conclusion run_question(const Job& job, const Front& front) {
  if (!job.table.empty()) require_table_format(job.table);
  switch (job.question) {
    case Question::choke:
      return run_choke(job, front);
    case Question::join:
      return run_join(job, front);
    case Question::spread:
      return run_spread(job, front);
    case Question::cost:
      return run_cost(job, front);
    case Question::keys:
      return run_keys(job, front);
    case Question::route:
      return run_route(job, front);
    case Question::check:
      return run_check(job, front);
    case Question::regions:
    case Question::breach:
      front.show(label_file(job, front));
  }
  return Conclusion::yes;
}

}  // namespace

Conclusion run(const Job& job, const Front& front) {
  try {
    const auto held_before = static_cast<Index>(job.memory ? os::peak_memory() : 0);
    const Conclusion conclusion = run_question(job, front);
    if (const std::optional<std::string> note = note_on_memory(job, held_before)) front.show_note(*note);
    return conclusion;
  } catch (const std::bad_alloc&) {
    throw InputError(current_failure(job.files.at(0)));
  } catch (const NoRoom&) {
    throw InputError(current_failure(job.files.at(0)));
  }
}

}  // namespace gridreach::detail
