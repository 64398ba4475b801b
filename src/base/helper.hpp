// A second thread, for work that is done in order, one step behind the caller's.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>

namespace gridreach::detail {

class Helper {
 public:
  /// Calls `lead` on this thread, and waits for its last task. With one thread, each task is done as it is handed over.
  /// If `lead` throws, a task may outlast what `lead` holds, so tasks must own that.
  static void work_with(int threads, const std::function<void(Helper&)>& lead);

  /// Waits for the task before it. A task has no listener.
  void hand_over(std::function<void()> task);
  /// For the last task. Throws what that threw.
  void wait();

 private:
  void serve();
  void dismiss();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> task_;  // empty once it is done
  std::exception_ptr failure_;
  bool is_present_ = false, is_dismissed_ = false;
};

}  // namespace gridreach::detail
