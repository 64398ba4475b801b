// Reads this process's memory usage and limits on Linux, from /proc and from its control groups.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

#include "os/memory.hpp"

namespace gridreach::os {
namespace {

// getrusage() is not used, because its peak starts at the parent process's peak.
std::uint64_t bytes_in_status(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (std::uint64_t kibibytes = 0; word == field && status >> kibibytes) return kibibytes * 1024;
  }
  return 0;
}

// A cgroup's limit also applies to its descendants. In a container, the cgroup's own folder may be mounted as the root.
std::uint64_t least_cap(const std::filesystem::path& top, std::filesystem::path group, const char* file) {
  std::uint64_t least = UINT64_MAX;
  for (;; group = group.parent_path()) {
    if (std::uint64_t cap = 0; std::ifstream(top / group / file) >> cap) least = std::min(least, cap);
    if (group.empty()) return least;
  }
}

}  // namespace

std::uint64_t memory_in_use() { return bytes_in_status("VmRSS:"); }

std::uint64_t peak_memory() { return bytes_in_status("VmHWM:"); }

// Each line is "number:controllers:path", with no controllers in version 2.
std::uint64_t container_limit(const std::filesystem::path& root) {
  std::uint64_t least = UINT64_MAX;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    const std::filesystem::path group = std::filesystem::path(path).relative_path();
    if (controllers.empty()) least = std::min(least, least_cap(root / "sys/fs/cgroup", group, "memory.max"));
    if ((',' + controllers + ',').find(",memory,") != std::string::npos) {
      least = std::min(least, least_cap(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

}  // namespace gridreach::os
