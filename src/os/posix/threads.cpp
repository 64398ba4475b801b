#include "os/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <thread>
#include <vector>

namespace gridreach::os {

int processors() {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return std::max(1, CPU_COUNT(&allowed));
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_in_parallel(int helpers, const std::function<void()>& work) {
  std::vector<std::thread> started;
  try {
    while (std::ssize(started) < helpers) started.emplace_back(std::cref(work));
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the threads that did start share the work
  }
  work();
  for (std::thread& helper : started) helper.join();
}

void yield() { std::this_thread::yield(); }

void sleep_briefly() { std::this_thread::sleep_for(std::chrono::microseconds(50)); }

}  // namespace gridreach::os
