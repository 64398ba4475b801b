#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_legend(const Arguments& arguments, Console& console) {
  console.print(draft_legend(arguments.map, arguments.load));
  return kDone;
}

}  // namespace gridreach::cli
