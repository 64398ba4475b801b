#include "cli/command.hpp"

#include "cli/console.hpp"
#include "cli/judge.hpp"
#include "cli/spelling.hpp"

namespace gridreach::cli {
namespace {

using detail::Conclusion;

int exit_status(Conclusion conclusion) {
  switch (conclusion) {
    case Conclusion::yes:
      return 0;
    case Conclusion::no:
      return 1;
    case Conclusion::undecided:
      return 3;
    case Conclusion::failed:
      break;
  }
  return 2;
}

Conclusion run_verb(const Arguments& arguments) {
  if (arguments.verb == Verb::none) return Conclusion::yes;
  Console console(arguments);
  if (arguments.verb == Verb::judge) return run_judge(arguments.judge, console);
  if (arguments.verb == Verb::legend) {
    console.print(draft_legend(arguments.drafting.files, arguments.drafting.load));
    return Conclusion::yes;
  }
  return console.conclude(arguments.job->run(console.front()));
}

}  // namespace

int run_command_line(int count, const char* const* words) {
  detail::use_spelling(as_flags);
  try {
    return exit_status(run_verb(parse_arguments(count, words)));
  } catch (const std::exception&) {
    print_message("error", detail::current_failure());
    return exit_status(Conclusion::failed);
  }
}

}  // namespace gridreach::cli
