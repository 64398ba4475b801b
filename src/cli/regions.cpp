#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_regions(const Arguments& arguments, Console& console) {
  console.show(file_job(detail::FileJob::Question::regions, arguments, console).run(arguments.map));
  return kDone;
}

}  // namespace gridreach::cli
