#include "os/posix/children.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "os/memory.hpp"

namespace gridreach::os {

void prepare_for_child() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // The child's peak memory starts at ours, so reset our peak to our current usage.
  release_free_memory();
  std::ofstream("/proc/self/clear_refs") << "5";
}

std::set<pid_t> children() {
  std::set<pid_t> found;
  if (siginfo_t any{}; waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) return found;
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", unlisted)) {
    const auto process = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    std::string line;
    if (process <= 0 || !std::getline(std::ifstream(entry.path() / "stat"), line, '\0')) continue;
    char state = 0;
    pid_t parent = 0;
    std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;  // skip the name: it may contain spaces
    if (parent == getpid()) found.insert(process);
  }
  return found;
}

int nameless_file() { return memfd_create("input", MFD_CLOEXEC); }

std::size_t peak_bytes_of(const rusage& used) { return static_cast<std::size_t>(used.ru_maxrss) << 10; }

}  // namespace gridreach::os
