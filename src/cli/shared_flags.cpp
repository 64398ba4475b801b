#include "cli/verbs.hpp"
#include "map/notify.hpp"
#include "questions/key_ring.hpp"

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

void ignore_sources(const Arguments& arguments) {
  if (arguments.sources) detail::warn("--from was not used, since this question is about the whole map");
}

void ignore_spend(const Arguments& arguments, const Map& map) {
  const detail::KeyRing warns_of_unknown_names(map, {}, arguments.spend);
}

}  // namespace gridreach::cli
