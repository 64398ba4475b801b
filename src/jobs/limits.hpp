// Holds a job to the time and the memory that it was given.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/allowance.hpp"
#include "jobs/job.hpp"

namespace gridreach::detail {

/// Of the job's time limit, if it has one.
std::optional<double> seconds_left(const Job& job);

/// If the time runs out in `load`, gives one map of no cells, on which a question with no time left is `unknown`.
std::vector<Map> load_in_time(const Job& job, const std::filesystem::path& file,
                              const std::function<std::vector<Map>()>& load);

/// For searches that begin now: what is left of the job's memory.
MemoryAllowance allow_what_is_left(const Job& job);

/// A sentence, if the process has taken more memory than the job allows. It held `held_before` when the job began.
std::optional<std::string> note_on_memory(const Job& job, Index held_before);

}  // namespace gridreach::detail
