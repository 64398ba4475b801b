// Tells a command that could not start from a solution that crashed.
#pragma once

#include <string>

#include "os/process.hpp"

namespace gridreach::judge {

/// Throws UsageError if this run shows that the shell, an interpreter or a compiler refused the command.
void require_start(const std::string& command, const os::Run& run);

}  // namespace gridreach::judge
