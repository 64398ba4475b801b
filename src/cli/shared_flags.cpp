#include "cli/verbs.hpp"
#include "map/notify.hpp"

namespace gridreach::cli {

std::optional<Sources> sources_on(const Map& map, const Arguments& arguments) {
  std::optional<Sources> sources = arguments.sources;
  for (const Point point : arguments.source_points) sources->cells.push_back(map.position(point));
  return sources;
}

Objective objective_on(const Map& map, const Arguments& arguments) {
  Objective objective = arguments.objective;
  if (arguments.goal_point) objective.to = map.position(*arguments.goal_point);
  if (const std::optional<Sources> sources = sources_on(map, arguments)) {
    if (sources->edge || sources->cells.size() != 1)
      throw UsageError("a play has one start; give --from once, as row,col");
    objective.start = sources->cells[0];
  }
  return objective;
}

detail::FileJob file_job(detail::FileJob::Question question, const Arguments& arguments, const Console& console) {
  if (arguments.sources) detail::warn("--from was not used, since this question is about the whole map");
  return {question,
          {arguments.load, arguments.report, arguments.connectivity, arguments.threads, arguments.have,
           arguments.outputs, arguments.memory},
          arguments.spend,
          [&console](Pos shape) { return console.draws(shape); },
          [&console] { console.enforce_strict(); }};
}

detail::Need need_of(const char* verb, double bytes_a_cell, const Arguments& arguments,
                     std::function<bool(Pos)> has_grid) {
  return {verb, "only regions and breach can stream", bytes_a_cell, std::move(has_grid), arguments.memory};
}

Map load_within(const detail::Need& need, const Arguments& arguments) {
  return read_maps_within(detail::Input(arguments.map), arguments.load, need)[0];
}

}  // namespace gridreach::cli
