// Warnings, progress and cancellation for every call in the library.
#pragma once

#include <functional>
#include <string>

namespace gridreach {

namespace detail {
struct ListenerAccess;
}

/// While a Listener exists, it receives the warnings and progress of calls made by the thread that created it, and is
/// called on that thread only. Listeners can be nested, and only the innermost one is called. With no listener,
/// warnings go to stderr.
class Listener {
 public:
  using OnWarning = std::function<void(const std::string& sentence)>;
  /// Called many times a second during long work, with the name of the stage and the fraction of it that is done (0 to
  /// 1). Throw from it to cancel the call: the exception reaches the caller.
  using OnProgress = std::function<void(const char* stage, double done)>;

  explicit Listener(OnWarning on_warning, OnProgress on_progress = {});
  ~Listener();
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

 private:
  friend struct detail::ListenerAccess;
  OnWarning on_warning_;
  OnProgress on_progress_;
  const Listener* outer_;
};

}  // namespace gridreach
