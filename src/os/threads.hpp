// The thread functions that each platform implements. A platform without threads reports 1 processor, and calls `work`
// once.
#pragma once

#include <functional>

namespace gridreach::os {

/// The processors that this process may run on; at least 1.
int processors();

/// Calls `work` on this thread and on as many of `helpers` others as can be started, and waits for them all.
/// `work` must not throw, and any one call of it must be able to finish the whole job.
void run_in_parallel(int helpers, const std::function<void()>& work);

/// For a thread that waits for another. yield() lets the other run, and doze() sleeps for some tens of microseconds.
void yield();
void sleep_briefly();

}  // namespace gridreach::os
