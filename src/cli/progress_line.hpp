// Shows the progress of long work on stderr: after one second on a terminal, and otherwise every 30 seconds.
#pragma once

#include <chrono>
#include <string>

namespace gridreach::cli {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  void update(const char* stage, double done);
  /// Call before anything else is printed.
  static void clear();

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point next_ = Clock::now() + std::chrono::seconds(1), stage_start_ = Clock::now();
  static constexpr std::chrono::seconds between_logged{30};
  Clock::time_point next_logged_ = Clock::now() + between_logged;
  const char* stage_ = nullptr;
};

}  // namespace gridreach::cli
