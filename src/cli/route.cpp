#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_route(const Arguments& arguments, Console& console) {
  const auto has_grid = [&](Pos) { return !arguments.outputs.empty(); };
  const Map map = load_within(need_of("route", sizeof(std::uint32_t), arguments, has_grid), arguments);
  const Route found = route(map, {objective_on(map, arguments), arguments.breaks, arguments.connectivity,
                                  arguments.have, arguments.spend, arguments.budget});
  console.deliver(Report(found, arguments.report));
  if (found.status() == Route::Status::unknown) return kUndecided;
  return found.status() == Route::Status::found ? kDone : kNo;
}

}  // namespace gridreach::cli
