#include "base/helper.hpp"

#include <utility>

#include "os/threads.hpp"

namespace gridreach::detail {

void Helper::work_with(int threads, const std::function<void(Helper&)>& lead) {
  Helper helper;
  std::exception_ptr failure;
  static thread_local char this_thread = 0;  // its address identifies the thread
  os::run_in_parallel(threads > 1 ? 1 : 0, [&, caller = &this_thread] {
    if (&this_thread != caller) return helper.serve();
    try {
      lead(helper);
      helper.wait();
    } catch (...) {
      failure = std::current_exception();
    }
    helper.dismiss();
  });
  if (failure) std::rethrow_exception(failure);
}

void Helper::hand_over(std::function<void()> task) {
  wait();
  std::unique_lock lock(mutex_);
  if (!is_present_) {
    lock.unlock();
    return task();
  }
  task_ = std::move(task);
  changed_.notify_all();
}

void Helper::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !task_; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Helper::serve() {
  std::unique_lock lock(mutex_);
  is_present_ = true;
  while (true) {
    changed_.wait(lock, [&] { return task_ || is_dismissed_; });
    if (!task_) return;
    lock.unlock();
    try {
      task_();
    } catch (...) {
      failure_ = std::current_exception();
    }
    lock.lock();
    task_ = nullptr;
    changed_.notify_all();
  }
}

void Helper::dismiss() {
  const std::scoped_lock lock(mutex_);
  is_dismissed_ = true;
  changed_.notify_all();
}

}  // namespace gridreach::detail
