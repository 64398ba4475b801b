#include "cli/verbs.hpp"
#include "questions/key_ring.hpp"

namespace gridreach::cli {

ExitStatus run_spread(const Arguments& arguments, Console& console) {
  const auto has_grid = [&](Pos shape) { return console.needs_cells(shape); };
  const Map map = load_within(need_of("spread", arguments.steps ? 0 : 0.125, arguments, has_grid), arguments);
  const detail::KeyRing warns_of_unknown_names(map, {}, arguments.spend);
  const SpreadOptions options{sources_on(map, arguments), arguments.steps, arguments.connectivity, arguments.have,
                              has_grid({map.rows(), map.cols()})};
  console.deliver(Report(spread(map, options), arguments.report));
  return kDone;
}

}  // namespace gridreach::cli
