#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_regions(const Arguments& arguments, Console& console) {
  ignore_sources(arguments);
  const Map map = load(arguments.map, arguments.load);
  ignore_spend(arguments, map);
  const RegionsOptions options{arguments.connectivity, arguments.threads, arguments.have, console.needs_cells(map)};
  console.deliver(Report(regions(map, options), arguments.report));
  return kDone;
}

}  // namespace gridreach::cli
