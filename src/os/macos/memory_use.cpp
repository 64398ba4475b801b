// Reads this process's memory usage on macOS.
#include <mach/mach.h>

#include "os/memory.hpp"

namespace gridreach::os {
namespace {

mach_task_basic_info this_task() {
  mach_task_basic_info info{};
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&info), &count);
  return info;
}

}  // namespace

std::uint64_t memory_in_use() { return this_task().resident_size; }

std::uint64_t peak_memory() { return this_task().resident_size_max; }

std::uint64_t container_limit(const std::filesystem::path& /*root*/) { return UINT64_MAX; }

}  // namespace gridreach::os
