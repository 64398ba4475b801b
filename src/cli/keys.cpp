#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_keys(const Arguments& arguments, Console& console) {
  const KeysOptions options{arguments.sources, arguments.connectivity, arguments.threads,
                            arguments.have,    arguments.spend,        !arguments.outputs.empty()};
  console.deliver(Report(keys(load(arguments.map, arguments.load), options), arguments.report));
  return kDone;
}

}  // namespace gridreach::cli
