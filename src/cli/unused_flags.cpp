#include "cli/verbs.hpp"
#include "map/notify.hpp"
#include "questions/key_ring.hpp"

namespace gridreach::cli {

void ignore_sources(const Arguments& arguments) {
  if (arguments.sources) detail::warn("--from was not used, since this question is about the whole map");
}

void ignore_spend(const Arguments& arguments, const Map& map) {
  const detail::KeyRing warns_of_unknown_names(map, {}, arguments.spend);
}

}  // namespace gridreach::cli
