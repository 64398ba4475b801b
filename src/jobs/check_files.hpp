// check on several maps, side by side.
#pragma once

#include "jobs/questions/play_job.hpp"

namespace gridreach::detail {

struct CheckJob : PlayJob<CheckOptions> {
  bool each_level = false;

  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override;
  /// Within what is left of the job's memory.
  [[nodiscard]] Check check_map(const Map& map) const;
  /// Nothing if the time runs out first.
  [[nodiscard]] std::optional<std::vector<Map>> load_maps(const std::filesystem::path& file) const;

  Conclusion load_and_ask(const Front& front) override;
};

using LoadMaps = std::function<std::optional<std::vector<Map>>(const std::filesystem::path&)>;

/// The outputs are one page that lists them all.
Conclusion check_several(const CheckJob& job, const Front& front, const LoadMaps& load_maps);

/// Runs a job of check for a program, which gets a list even of one map. Warnings go to the caller's Listener.
std::vector<CheckedMap> check_each_map(Job& job);

}  // namespace gridreach::detail
