#include "os/memory.hpp"

#include <malloc.h>

#include <algorithm>
#include <new>

#include "os/windows/win32.hpp"
// It must follow windows.h.
#include <psapi.h>

namespace gridreach::os {
namespace {

PROCESS_MEMORY_COUNTERS this_process() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters;
}

}  // namespace

// Large pages need a privilege that users do not have.
void* allocate(std::size_t bytes, std::size_t alignment) {
  void* memory = _aligned_malloc(std::max(bytes, alignment), alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void release(void* memory) noexcept { _aligned_free(memory); }

void release_free_memory() { _heapmin(); }

void use_huge_heap() {}

std::uint64_t memory_limit() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  require_success(GlobalMemoryStatusEx(&status));
  return std::min(status.ullTotalPhys, container_limit());
}

std::uint64_t container_limit(const std::filesystem::path& /*root*/) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
  const DWORD limits = job.BasicLimitInformation.LimitFlags;
  return std::min((limits & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0 ? job.JobMemoryLimit : UINT64_MAX,
                  (limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0 ? job.ProcessMemoryLimit : UINT64_MAX);
}

std::uint64_t memory_in_use() { return this_process().WorkingSetSize; }

std::uint64_t peak_memory() { return this_process().PeakWorkingSetSize; }

}  // namespace gridreach::os
