#include "cli/console.hpp"
#include "os/files.hpp"

int main(int count, char** words) {
  using namespace gridreach::cli;
  gridreach::os::clean_up_on_signals();
  try {
    const Arguments arguments = parse_arguments(count, words);
    if (arguments.verb == nullptr) return kDone;
    Console console(arguments);
    return arguments.verb(arguments, console);
  } catch (const std::exception&) {
    complain("error", current_failure());
    return kBadInput;
  }
}
