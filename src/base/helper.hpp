// A helper thread that runs tasks in order, one step behind the calling thread, as in a two-stage pipeline.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>

namespace gridreach::detail {

class Helper {
 public:
  /// Calls `lead` on this thread, and waits for its last task. With one thread, each task runs as soon as it is handed
  /// over. If `lead` throws, a task may outlive the local variables of `lead`, so tasks must own the data that they
  /// use.
  static void work_with(int threads, const std::function<void(Helper&)>& lead);

  /// First waits for the previous task. A task on the helper thread has no listener.
  void hand_over(std::function<void()> task);
  /// Waits for the last task, and rethrows its exception if it threw one.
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
