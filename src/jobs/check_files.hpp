// check, on one file or many, each of which may hold several maps.
#pragma once

#include "jobs/job.hpp"

namespace gridreach::detail {

/// Files are checked side by side. Of several maps, the outputs are one page that lists them all.
Conclusion run_check(const Job& job, const Front& front);

/// The same for a program, which gets a list even of one map. Warnings go to the caller's Listener, file by file.
std::vector<CheckedMap> check_each_map(const Job& job);

}  // namespace gridreach::detail
