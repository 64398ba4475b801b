#include "cli/verbs.hpp"

namespace gridreach::cli {

ExitStatus run_breach(const Arguments& arguments, Console& console) {
  console.show(file_job(detail::FileJob::Question::breach, arguments, console).run(arguments.map));
  return kDone;
}

}  // namespace gridreach::cli
