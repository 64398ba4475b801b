#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_spread(const Arguments& arguments, Console& console) {
  const Map map = load(arguments.map, arguments.load);
  ignore_spend(arguments, map);
  const SpreadOptions options{sources_on(map, arguments), arguments.steps, arguments.connectivity, arguments.have,
                              console.needs_cells(map)};
  console.deliver(Report(spread(map, options), arguments.report));
  return kDone;
}

}  // namespace gridreach::cli
