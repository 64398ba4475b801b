#include "jobs/limits.hpp"

#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "jobs/memory_estimate.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

std::optional<double> seconds_left(const Job& job) { return seconds_left(job.time_limit, job.began); }

std::vector<Map> load_in_time(const Job& job, const std::filesystem::path& file,
                              const std::function<std::vector<Map>()>& load) {
  try {
    const Deadline deadline(seconds_left(job));
    return load();
  } catch (const OutOfTime&) {
    Map unread;
    MapAccess::edit_origin(unread).file = file.string();
    MapAccess::edit_origin(unread).is_unread = true;
    return {unread};
  }
}

// Tables that grow by doubling hold up to twice what a search counts.
MemoryAllowance allow_what_is_left(const Job& job) {
  if (!job.memory) return MemoryAllowance(std::nullopt);
  const auto allowed = static_cast<double>(std::max(*job.memory, least_allowance));
  return MemoryAllowance(std::max(allowed - static_cast<double>(os::memory_in_use()), allowed / 8) / 2);
}

std::optional<std::string> note_on_memory(const Job& job, Index held_before) {
  if (!job.memory) return std::nullopt;
  const auto peak = static_cast<Index>(os::peak_memory());
  const bool can_stream = job.question == Question::regions || job.question == Question::breach;
  const bool only_asks_to_stream = can_stream && *job.memory < size_of_program;
  if (peak <= (only_asks_to_stream ? held_before + least_allowance : *job.memory)) return std::nullopt;
  return cat("this took ", byte_size(static_cast<double>(peak)), " of memory, more than the ",
             byte_size(static_cast<double>(*job.memory)), " of ", option("memory"));
}

}  // namespace gridreach::detail
