// Starts a command, and distinguishes a failure to start from a crash of the solution.
#pragma once

#include <string>

#include "os/process.hpp"

namespace gridreach::judge {

/// As os::run_command, but reports a system error as an InputError.
os::Run run_or_fail(const os::Command& command, std::string_view input, double most_seconds, std::size_t most_output);

/// Throws UsageError if this run shows that the shell, an interpreter or a compiler refused the command.
void require_start(const std::string& command, const os::Run& run);

}  // namespace gridreach::judge
