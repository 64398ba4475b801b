// Someone's solution, ready to run: a source file that is compiled as the judge would, or a command line.
#pragma once

#include <optional>
#include <string>

#include "os/process.hpp"

namespace gridreach::judge {

/// The judge allows more time and memory for Java and Python.
enum class Runtime : std::uint8_t { native, java, python };

class Solution {
 public:
  /// Throws as compile() does.
  explicit Solution(const std::string& given);

  [[nodiscard]] os::Run run(std::string_view input, double most_seconds, std::size_t most_output) const;
  [[nodiscard]] Runtime runtime() const { return runtime_; }
  /// Throws UsageError if this first run shows that a command line could not start.
  void require_start(const os::Run& run) const;

 private:
  std::optional<os::TemporaryFolder> folder_;
  os::Command command_;
  Runtime runtime_ = Runtime::native;
};

}  // namespace gridreach::judge
