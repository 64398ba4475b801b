// The job and the options of route.
#include "base/spelling.hpp"
#include "formats/text/pairs.hpp"
#include "jobs/limits.hpp"
#include "jobs/question.hpp"
#include "jobs/questions/play_job.hpp"
#include "questions/variants.hpp"
#include "report/results/results.hpp"

namespace gridreach::detail {
namespace {

constexpr WordTable<By, 2> by_words{{{"steps", By::steps}, {"cost", By::cost}}};

struct RouteJob : PlayJob<RouteOptions> {
  std::optional<PairCells> pairs;
  std::filesystem::path pairs_file;
  // A Moving AI scenario has other defaults, so it matters whether these were given.
  std::optional<int> connectivity;
  std::optional<Corners> corners;

  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override {
    return pairs ? ask_many(map).at(0) : result_of(route(map, rules_on(map, options)), report);
  }

  [[nodiscard]] std::vector<std::shared_ptr<Result>> ask_many(const Map& map) const override {
    const auto& [starts, goals] = pairs.value();
    std::vector<std::shared_ptr<Result>> results(starts.size());
    find_routes(map, starts, goals, rules_on(map, options),
                [&](Index i, Route found) { results[i] = result_of(std::move(found), report); });
    return results;
  }

  Conclusion load_and_ask(const Front& front) override {
    if (!pairs_file.empty()) require_no_single_route();
    const MemoryEstimate estimate =
        cannot_stream(*this, "route", sizeof(std::uint32_t), [&](Pos) { return !outputs.empty(); });
    const auto maps = load_in_time(
        time_left(), [&] { return read_maps_within(Input(files.at(0)), load, estimate, Wanted::one_map, false); });
    const MemoryAllowance allowance = remaining_memory_allowance(memory);
    if (maps) return pairs_file.empty() ? deliver(front, ask(maps->at(0))) : route_pairs(front, maps->at(0));
    if (pairs_file.empty())
      return deliver(front, unread_route_result(files[0].string(), connectivity.value_or(options.connectivity)));
    front.show_note(files[0].string() + ": the time ran out before it was read");
    return Conclusion::undecided;
  }

 private:
  [[nodiscard]] RouteOptions rules_on(const Map& map, const RouteOptions& defaults) const {
    RouteOptions asked = options_on(map);
    asked.connectivity = connectivity.value_or(defaults.connectivity);
    asked.corners = corners.value_or(defaults.corners);
    if (!asked.by) asked.by = defaults.by;
    return asked;
  }

  void require_no_single_route() const {
    const auto refuse = [](const char* name, const char* why) {
      throw UsageError(cat(option("pairs"), why, ", so leave out ", option(name)));
    };
    if (!start.empty()) refuse("start", " has its own starts");
    if (!to.empty()) refuse("to", " has its own goals");
    if (!outputs.empty()) refuse("outputs", " gives a line for each route, and no grid or picture");
    if (!table.empty()) refuse("table", " gives a line for each route, and no table");
  }

  [[nodiscard]] Conclusion route_pairs(const Front& front, const Map& map) const {
    const Pairs read = read_pairs(Input(pairs_file), map);
    const RouteOptions of_a_scenario{.connectivity = 8, .by = By::cost, .corners = Corners::none};
    FileOutcome all{.messages = {}, .lines = std::vector<FileOutcome::Line>(read.starts.size())};
    std::vector<Conclusion> conclusions(read.starts.size());
    const auto take = [&](Index i, const Route& found) {
      all.lines[i] = {pair_line(read.starts[i], read.goals[i], found),
                      to_json(pair_fields(read.starts[i], read.goals[i], found))};
      conclusions[i] = conclusion_of(found);
    };
    find_routes(map, read.starts, read.goals, rules_on(map, read.is_scenario ? of_a_scenario : options), take);
    front.before_saving();
    front.show_file(all);
    return std::ranges::max(conclusions);
  }
};

}  // namespace

Question route_question() {
  const OptionRow<RouteJob> row;
  Option connectivity = row(shared::connectivity, &RouteJob::connectivity);
  connectivity.initial = RouteOptions().connectivity;
  Option corners = row(shared::corners, &RouteJob::corners, corners_words);
  corners.initial = word_for(corners_words, RouteOptions().corners);
  return {
      .name = "route",
      .purpose = "Find the shortest walk",
      .example = "gridreach route maze.txt --from 0,0 --to 9,9 --breaks 1",
      .writes = "the step at which each cell is reached",
      .table_has = "each cell of the path",
      .make_job = make<RouteJob>,
      .options = with_play_options<RouteJob>({
          row({.name = "pairs"}, &RouteJob::pairs),
          row({.name = "pairs_file",
               .flag = "pairs",
               .placeholder = "FILE",
               .help = "Many routes: a table of from_row, from_col, to_row, to_col, or a Moving AI .scen"},
              &RouteJob::pairs_file),
          row({.name = "by", .help = "What to minimise", .default_text = "cost if the map has costs, and else steps"},
              &RouteOptions::by, by_words),
          row({.name = "breaks",
               .placeholder = "N",
               .help = "How many steps may enter a wall",
               .label = "Walls that may be broken"},
              &RouteOptions::breaks),
          connectivity,
          corners,
      })};
}

}  // namespace gridreach::detail
