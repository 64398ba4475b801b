// The library's side of a Listener.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gridreach/listener.hpp"

namespace gridreach::detail {

void warn(const std::string& sentence);

/// While it lives, each warning that this thread's present listener gets is added to a list too.
class WarningLog {
 public:
  explicit WarningLog(std::vector<std::string>& sentences);
  ~WarningLog();
  WarningLog(const WarningLog&) = delete;
  WarningLog& operator=(const WarningLog&) = delete;

 private:
  friend void warn(const std::string& sentence);

  std::vector<std::string>& sentences_;
  const Listener* listener_;
  const WarningLog* outer_;
};

/// Reports that `done` of `total` is finished. The listener may throw here to cancel, so long loops call this often.
void progress(const char* stage, double done, double total);

void repeat_progress();

/// That of the innermost listener, for one that is about to nest in it. It may be empty.
Listener::OnProgress current_on_progress();

/// For a loop whose rounds are too short, or too unequal, to report each: counts them, in units of some nanoseconds,
/// and now and then reports the last progress again.
inline void note_work(std::int64_t units) {
  static thread_local std::int64_t since_last = 0;
  since_last += units;
  if (since_last < 1 << 16) return;
  since_last = 0;
  repeat_progress();
}

struct OutOfTime {};

/// While it lives, progress() on this thread throws OutOfTime once the time is up.
class Deadline {
 public:
  /// Nothing sets no limit. Throws UsageError if it is negative.
  explicit Deadline(std::optional<double> seconds);
  /// Lifts any outer one.
  static Deadline lifted() { return {}; }
  ~Deadline();
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

 private:
  Deadline();
  std::optional<double> outer_;
};

/// On a clock that only goes forward.
double seconds_now();
/// Of a time limit that ran from then, if there is one. Throws UsageError if it is negative.
std::optional<double> seconds_left(std::optional<double> time_limit, double began);

/// While it lives, the progress of this thread's work is reported as that of one longer task.
class Stage {
 public:
  explicit Stage(const char* name);
  ~Stage();
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  void advance(double done, double total);

 private:
  friend void progress(const char* stage, double done, double total);
  const char* name_;
  double share_ = 0;
  const Stage* outer_;
};

}  // namespace gridreach::detail
