// What the jobs of route and check share: an objective, and a time limit that includes reading.
#pragma once

#include "jobs/question.hpp"

namespace gridreach::detail {

template <class PlayOptions>
struct PlayJob : JobWith<PlayOptions> {
  GivenPlaces start, to;
  double began = seconds_now();

  [[nodiscard]] std::optional<double> time_left() const { return seconds_left(this->options.time_limit, began); }

  /// Returns the options for a search that starts now, with the remaining time as its limit.
  [[nodiscard]] PlayOptions options_now() const {
    PlayOptions asked = this->options;
    asked.time_limit = time_left();
    return asked;
  }
};

/// Returns the options that route and check share, followed by `others`.
template <class SomeJob>
std::vector<Option> with_play_options(std::vector<Option> others) {
  using PlayOptions = decltype(SomeJob::options);
  const OptionRow<SomeJob> row;
  std::vector<Option> all{
      row(shared::start, &SomeJob::start),
      row(shared::sources_xy, &SomeJob::start).as(Option::Kind::point),
      row(shared::to, &SomeJob::to),
      row(shared::to_xy, &SomeJob::to).as(Option::Kind::point),
      row(shared::collect, &Objective::collect, collect_words),
      row(shared::have, &PlayOptions::have),
      row(shared::spend, &PlayOptions::spend),
      row(shared::budget, &PlayOptions::budget),
      row(shared::time_limit, &PlayOptions::time_limit).as(Option::Kind::seconds),
      row(shared::threads, &PlayOptions::threads),
  };
  std::ranges::move(others, std::back_inserter(all));
  return all;
}

}  // namespace gridreach::detail
