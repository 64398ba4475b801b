// The non-POSIX functions that posix/process.cpp needs. Each system's folder implements them.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <cstddef>
#include <set>

namespace gridreach::os {

/// Call before starting a child. Where the system allows it, this process then adopts the child's orphaned descendants.
void prepare_for_child();
std::set<pid_t> children();

/// Returns the descriptor of a new anonymous file that records its access time, or -1 on failure.
int nameless_file();

std::size_t peak_bytes_of(const rusage& used);

}  // namespace gridreach::os
