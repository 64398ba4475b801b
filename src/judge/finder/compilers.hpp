// Compiles C, C++, Java and Python with the judge's options.
#pragma once

#include <filesystem>
#include <string>

#include "os/process.hpp"

namespace gridreach::judge {

/// Whether this is a source file in one of those languages. An executable script with a #! line counts as a command.
bool is_source(const std::filesystem::path& file);

/// Writes only into `folder`, and returns the command that runs the result there.
/// Throws UsageError if the compiler is missing, or CompileError.
os::Command compile(const std::filesystem::path& file, const std::filesystem::path& folder);

/// `what()` is one sentence.
struct CompileError : std::runtime_error {
  CompileError(const std::string& sentence, std::string said)
      : std::runtime_error(sentence), messages(std::move(said)) {}
  std::string messages;  ///< the compiler's diagnostics
};

}  // namespace gridreach::judge
