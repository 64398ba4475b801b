// The job and the options of cost.
#include "jobs/limits.hpp"
#include "jobs/question.hpp"
#include "map/sources.hpp"
#include "report/results/results.hpp"

namespace gridreach::detail {
namespace {

constexpr WordTable<Write, 3> write_words{
    {{"cost", Write::cost}, {"nearest", Write::nearest}, {"corridor", Write::corridor}}};

struct CostJob : JobWith<CostOptions> {
  GivenPlaces sources, to;

  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override {
    CostOptions asked = options;
    asked.sources = sources.open_on(map, placing.snap, "source");
    return result_of(cost(map, asked), report_on(map));
  }

  [[nodiscard]] ReportOptions report_on(const Map& map) const override {
    ReportOptions shown = report;
    shown.targets = to.cells_on(map, placing.snap, "goal", "to");
    return shown;
  }

  Conclusion load_and_ask(const Front& front) override {
    require_end_of_corridor(report.write, !to.empty());
    const double bytes_of_grids = report.write == Write::corridor ? 16 : (report.write == Write::nearest ? 12 : 8);
    const MemoryEstimate estimate = cannot_stream(*this, "cost", bytes_of_grids, [](Pos) { return false; });
    Map map = read_maps_within(Input::of_data_set(files.at(0)), load, estimate, Wanted::map_or_volume, false)[0];
    require_outputs_for(map);
    to.read_file(map, {.snap = placing.snap}, "target");
    for (const Pos goal : report_on(map).targets) require_open_cell(map, goal, {}, "goal");
    sources.read_file(map, placing, "source");
    return deliver(front, ask(map));
  }
};

}  // namespace

Question cost_question() {
  using enum OptionGroup;
  const OptionRow<CostJob> row;
  return {
      .name = "cost",
      .purpose = "Find the accumulated cost (cost distance) from the nearest source to every cell",
      .example = "gridreach cost friction.tif --sources towns.geojson -o minutes.tif",
      .writes = "each cell's cost",
      .make_job = make<CostJob>,
      .options = with_targets<CostJob>(with_sources<CostJob>(
          true,
          {
              row(shared::id, &SourceOptions::id),
              row({.name = "max_cost", .placeholder = "C", .help = "Reach no cell that costs more than this"},
                  &CostOptions::max_cost),
              row(shared::cost_connectivity, &CostOptions::connectivity),
              row(shared::ground_corners, &CostOptions::corners, corners_words),
              row(shared::wrap, &CostOptions::wrap, wrap_words),
              row({.name = "to",
                   .group = output,
                   .placeholder = "R,C",
                   .help = "A cell to give the cheapest route to; in a world also NAME:R,C; in a volume P,R,C",
                   .label = "Goal, as row,col"},
                  &CostJob::to),
              row({.name = "to_xy", .group = output, .placeholder = "X,Y", .help = shared::to_xy.help}, &CostJob::to)
                  .as(Option::Kind::point),
              row({.name = "write",
                   .group = output,
                   .help = "What is saved: the cost, the number of the cheapest source, or the extra cost of "
                           "going to the goal through each cell",
                   .label = "Show"},
                  &ReportOptions::write, write_words),
              row(shared::have, &CostOptions::have),
              row(shared::threads, &CostOptions::threads),
          }))};
}

}  // namespace gridreach::detail
