#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_keys(const Arguments& arguments, Console& console) {
  const auto has_grid = [&](Pos shape) { return console.needs_cells(shape); };
  const Map map = load_within(need_of("keys", detail::least_labelling_bytes, arguments, has_grid), arguments);
  const KeysOptions options{
      sources_on(map, arguments),        arguments.connectivity, arguments.threads, arguments.have, arguments.spend,
      has_grid({map.rows(), map.cols()})};
  console.deliver(Report(keys(map, options), arguments.report));
  return kDone;
}

}  // namespace gridreach::cli
