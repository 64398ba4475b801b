#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_keys(const Arguments& arguments, Console& console) {
  const Map map = load(arguments.map, arguments.load);
  const KeysOptions options{
      sources_on(map, arguments), arguments.connectivity, arguments.threads, arguments.have, arguments.spend,
      console.needs_cells(map)};
  console.deliver(Report(keys(map, options), arguments.report));
  return kDone;
}

}  // namespace gridreach::cli
