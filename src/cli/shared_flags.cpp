#include "cli/verbs.hpp"
#include "map/notify.hpp"
#include "questions/key_ring.hpp"

namespace gridreach::cli {

std::optional<Sources> sources_on(const Map& map, const Arguments& arguments) {
  std::optional<Sources> sources = arguments.sources;
  for (const Point point : arguments.source_points) sources->cells.push_back(map.position(point));
  return sources;
}

void ignore_sources(const Arguments& arguments) {
  if (arguments.sources) detail::warn("--from was not used, since this question is about the whole map");
}

void ignore_spend(const Arguments& arguments, const Map& map) {
  const detail::KeyRing warns_of_unknown_names(map, {}, arguments.spend);
}

}  // namespace gridreach::cli
