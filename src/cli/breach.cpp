#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_breach(const Arguments& arguments, Console& console) {
  ignore_sources(arguments);
  const Map map = load(arguments.map, arguments.load);
  ignore_spend(arguments, map);
  const bool joined = !arguments.outputs.empty() && arguments.report.score == Score::joined;
  const BreachOptions options{arguments.connectivity, arguments.threads, arguments.have, joined};
  console.deliver(Report(breach(map, options), arguments.report));
  return kDone;
}

}  // namespace gridreach::cli
