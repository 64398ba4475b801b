// The entry point of the command, used by the executable and by the web page.
#pragma once

namespace gridreach::cli {

/// Takes the same arguments as main(), and returns the exit status. It may be called more than once.
int run_command_line(int count, const char* const* words);

}  // namespace gridreach::cli
