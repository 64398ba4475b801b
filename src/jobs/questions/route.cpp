// The job and the options of route.
#include "base/spelling.hpp"
#include "formats/text/pairs.hpp"
#include "jobs/limits.hpp"
#include "jobs/question.hpp"
#include "jobs/questions/play_job.hpp"
#include "map/open_cells.hpp"
#include "questions/variants.hpp"
#include "report/results/results.hpp"
#include "report/tables/table_file.hpp"

namespace gridreach::detail {
namespace {

constexpr WordTable<By, 4> by_words{
    {{"steps", By::steps}, {"cost", By::cost}, {"moves", By::moves}, {"pushes", By::pushes}}};

struct RouteJob : PlayJob<RouteOptions> {
  std::optional<PairCells> pairs;
  std::filesystem::path pairs_file;
  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override {
    return pairs ? ask_many(map).at(0) : result_of(route(map, options_on(map)), report);
  }

  [[nodiscard]] std::vector<std::shared_ptr<Result>> ask_many(const Map& map) const override {
    auto [starts, goals] = pairs.value();
    const OpenCells open_cells(map, "end", placing.snap);
    for (std::vector<Pos>* ends : {&starts, &goals}) {
      for (Pos& at : placing.snap ? *ends : std::span<Pos>())
        at = open_cells.open_or_nearest({"", {{at}}}).value_or(at);
    }
    std::vector<std::shared_ptr<Result>> results(starts.size());
    find_routes(map, starts, goals, options_on(map),
                [&](Index i, Route found) { results[i] = result_of(std::move(found), report); });
    return results;
  }

  Conclusion load_and_ask(const Front& front) override {
    if (!pairs_file.empty()) require_no_single_route();
    const MemoryEstimate estimate =
        cannot_stream(*this, "route", sizeof(std::uint32_t), [&](Pos) { return !outputs.empty(); });
    auto maps = load_in_time(time_left(), [&] {
      return read_maps_within(Input::of_data_set(files.at(0)), load, estimate, Wanted::one_map, false);
    });
    const MemoryAllowance allowance = remaining_memory_allowance(memory);
    if (maps) {
      Map& map = maps->at(0);
      start.read_file(map, placing, "source");
      to.read_file(map, placing, "target");
      return pairs_file.empty() ? deliver(front, ask(map)) : route_pairs(front, map);
    }
    if (pairs_file.empty())
      return deliver(front, unread_route_result(files[0].string(), options.connectivity.value_or(4)));
    front.show_note(files[0].string() + ": the time ran out before it was read");
    return Conclusion::undecided;
  }

 private:
  [[nodiscard]] bool has_line() const override { return true; }

  [[nodiscard]] RouteOptions options_on(const Map& map) const {
    RouteOptions asked = options_now();
    asked.sources = start.cells_on(map, placing.snap, "start", "start");
    asked.targets = to.cells_on(map, placing.snap, "goal", "to");
    return asked;
  }

  void require_no_single_route() const {
    const auto refuse = [](const char* name, const char* why) {
      throw UsageError(cat(option("pairs"), why, ", so leave out ", option(name)));
    };
    if (!start.empty()) refuse(start.file.empty() ? "start" : "sources_file", " has its own starts");
    if (!to.empty()) refuse(to.file.empty() ? "to" : "targets", " has its own goals");
    if (!outputs.empty()) refuse("outputs", " gives a line for each route, and no grid or picture");
  }

  [[nodiscard]] Conclusion route_pairs(const Front& front, const Map& map) const {
    const Input input = Input::of_data_set(pairs_file);
    const Pairs read = read_pairs(input, map, placing.snap);
    RouteOptions asked = options_on(map);
    if (read.is_scenario) {
      asked.connectivity = asked.connectivity.value_or(8);
      asked.by = asked.by.value_or(By::cost);
      asked.corners = asked.corners.value_or(Corners::none);
    }
    Origin origin = origin_of(map);
    std::ranges::copy(input.files_read(), std::back_inserter(origin.inputs));
    Outputs files({}, table, {0, 0, Grid::Type::int32, origin});
    constexpr Index rows_at_once = 1024;
    std::vector<PairRoute> unwritten;
    Conclusion worst{};
    const auto find_all = [&](const TakeTable& take_rows) {
      find_routes(map, read.starts, read.goals, asked, [&](Index i, Route found) {
        if (i == 0) front.before_saving();
        const Pos from = read.starts[i], goal = read.goals[i];
        front.show_file(
            {.messages = {}, .lines = {{pair_line(from, goal, found), to_json(pair_fields(from, goal, found))}}});
        worst = std::max(worst, conclusion_of(found));
        if (!take_rows) return;
        unwritten.push_back({from, goal, std::move(found)});
        if (std::ssize(unwritten) < rows_at_once && i + 1 < std::ssize(read.starts)) return;
        take_rows(table_of_pairs(unwritten, i + 1 - std::ssize(unwritten)));
        unwritten.clear();
      });
    };
    table.empty() ? find_all({}) : write_table(files, table, origin, find_all);
    files.commit();
    note_lost_systems(front, origin);
    return worst;
  }
};

}  // namespace

Question route_question() {
  const OptionRow<RouteJob> row;
  const auto set_sources = +[](RouteJob& job, const std::filesystem::path& file) { job.start.file = file; };
  return {.name = "route",
          .purpose = "Find the shortest or the least-cost path",
          .example = "gridreach route maze.txt --from 0,0 --to 9,9 --breaks 1",
          .writes = "the line to a .geojson or .gpkg file, the step at which each cell is reached",
          .table_has = "each cell of the path, or each of many routes,",
          .make_job = make<RouteJob>,
          .options = with_targets<RouteJob>(with_play_options<RouteJob>({
              row({.name = "sources_file",
                   .flag = "sources",
                   .placeholder = "FILE",
                   .help = "Starts, as a raster, a table of points or a vector file; the route begins at the best"},
                  Option::Kind::file, set_sources),
              row(shared::source_runs, &RouteJob::start).as(Option::Kind::runs),
              row(shared::snap, &SourceOptions::snap),
              row({.name = "pairs"}, &RouteJob::pairs),
              row({.name = "pairs_file",
                   .flag = "pairs",
                   .placeholder = "FILE",
                   .help = "Many routes: a table of from_row, from_col, to_row, to_col, a vector file of lines, or a "
                           "Moving AI .scen"},
                  &RouteJob::pairs_file),
              row({.name = "by",
                   .help = "What to minimise; a whole slide on ice is one move",
                   .default_text = "cost if the map has costs or is georeferenced, and else steps"},
                  &RouteOptions::by, by_words),
              row({.name = "breaks",
                   .placeholder = "N",
                   .help = "How many steps may enter a wall",
                   .label = "Walls that may be broken"},
                  &RouteOptions::breaks),
              row(shared::ground_connectivity, &RouteOptions::connectivity),
              row(shared::ground_corners, &RouteOptions::corners, corners_words),
              row(shared::wrap, &RouteOptions::wrap, wrap_words),
          }))};
}

}  // namespace gridreach::detail
