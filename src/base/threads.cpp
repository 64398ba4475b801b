#include "base/threads.hpp"

#include <algorithm>
#include <atomic>
#include <exception>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "gridreach/listener.hpp"
#include "os/threads.hpp"

namespace gridreach::detail {

int share_count(int threads, Index cells) {
  if (threads < 0) throw UsageError(cat("threads must be positive, or 0 for automatic, not ", threads));
  constexpr int most_threads = 256;
  if (threads > 0) return std::min(threads, most_threads);
  constexpr Index cells_worth_a_thread = 1 << 19;
  const Index worthwhile = cells / cells_worth_a_thread;
  return worthwhile < 2 ? 1 : static_cast<int>(std::min<Index>(worthwhile, os::processors()));
}

Index rows_per_strip(Index rows, Index cols, int shares) {
  constexpr Index most_words = 1 << 18;
  if (rows * cols == 0) return 1;
  return divide_up(rows, shares * divide_up(rows * divide_up(cols, 64), shares * most_words));
}

void parallel_for(const char* stage, Index count, int threads, const std::function<void(Index)>& task) {
  if (count == 1) return task(0);
  std::atomic<Index> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (Index i = next++; i < count && !failed.test(); i = next++) {
        if (i > 0) progress(stage, static_cast<double>(i), static_cast<double>(count));
        task(i);
      }
    } catch (...) {
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };
  os::run_in_parallel(static_cast<int>(std::min<Index>(threads, count)) - 1, std::cref(work));
  if (failure) std::rethrow_exception(failure);
}

void SpinLock::lock() {
  while (is_locked_.test_and_set(std::memory_order_acquire)) {
    for (Index tries = 0; is_locked_.test(std::memory_order_relaxed); ++tries) {
      if (tries > 4096) os::yield();
    }
  }
}

void work_together(int threads, const std::function<void()>& work) {
  if (threads <= 1) return work();
  std::atomic<int> helpers_at_work = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  const auto lead = [&] {
    for (work(); helpers_at_work > 0; repeat_progress()) os::sleep_briefly();
  };
  const auto help = [&] {
    const Listener listener({}, [&](const char*, double) {
      if (failed.test()) throw std::exception();
    });
    work();
  };
  static thread_local char this_thread = 0;  // its address tells threads apart
  os::run_in_parallel(threads - 1, [&, caller = &this_thread] {
    const bool is_helper = &this_thread != caller;
    helpers_at_work += static_cast<int>(is_helper);
    try {
      is_helper ? help() : lead();
    } catch (...) {
      if (!failed.test_and_set()) failure = std::current_exception();
    }
    helpers_at_work -= static_cast<int>(is_helper);
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gridreach::detail
