#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_route(const Arguments& arguments, Console& console) {
  const Map map = load(arguments.map, arguments.load);
  const Route found = route(map, {objective_on(map, arguments), arguments.breaks, arguments.connectivity,
                                  arguments.have, arguments.spend, arguments.budget});
  console.deliver(Report(found, arguments.report));
  if (found.status() == Route::Status::unknown) return kUndecided;
  return found.status() == Route::Status::found ? kDone : kNo;
}

}  // namespace gridreach::cli
