#include "map/source_runs.hpp"

#include <algorithm>

namespace gridreach::detail {

void SourceRuns::add(Pos at, std::int32_t number) {
  if (!runs.empty() && runs.back().length < INT16_MAX && runs.back().cell(runs.back().length) == at) {
    SourceRun& last = runs.back();
    if (last.length == 1) last.rise = number > last.number ? 1 : 0;
    if (last.number_of(last.length) == number) {
      ++last.length;
      return;
    }
  }
  runs.push_back({at, number});
}

Index SourceRuns::count() const {
  Index cells = 0;
  for (const SourceRun& run : runs) cells += run.length;
  return cells;
}

std::int32_t SourceRuns::greatest_number() const {
  std::int64_t greatest = 0;
  for (const SourceRun& run : runs) greatest = std::max(greatest, run.number_of(run.length - 1));
  return static_cast<std::int32_t>(greatest);
}

bool SourceRuns::has_one_number() const {
  const std::int32_t greatest = greatest_number();
  return std::ranges::all_of(runs, [&](const SourceRun& run) { return run.number == greatest; });
}

SourceRuns SourceRuns::in_order_of_number() const {
  if (std::ranges::adjacent_find(runs, [](const SourceRun& run, const SourceRun& next) {
        return run.number_of(run.length - 1) > next.number;
      }) == runs.end()) {
    return *this;
  }
  SourceRuns sorted;
  for (const SourceRun& run : runs) {
    if (run.rise == 0) sorted.runs.push_back(run);
    for (int i = 0; run.rise == 1 && i < run.length; ++i) sorted.runs.push_back({run.cell(i), run.number + i});
  }
  std::ranges::stable_sort(sorted.runs, {}, &SourceRun::number);
  return sorted;
}

SourceRuns SourceRuns::numbered(std::int32_t number) const {
  std::vector<SourceRun> found;
  for (const SourceRun& run : runs) {
    if (number < run.number || number > run.number_of(run.length - 1)) continue;
    found.push_back(run.rise == 0 ? run : SourceRun{run.cell(number - run.number), number});
  }
  std::ranges::sort(found, {}, &SourceRun::first);
  SourceRuns once;
  for (const SourceRun& run : found) {
    const Pos end = once.runs.empty() ? run.first : once.runs.back().cell(once.runs.back().length);
    const Index repeated = end.row == run.first.row ? std::max<Index>(end.col - run.first.col, 0) : 0;
    if (repeated >= run.length) continue;
    once.runs.push_back(
        {run.cell(static_cast<int>(repeated)), number, static_cast<std::int16_t>(run.length - repeated)});
  }
  return once;
}

bool SourceRuns::contains(Pos at) const {
  const auto after = std::ranges::upper_bound(runs, at, {}, &SourceRun::first);
  return after != runs.begin() && at < after[-1].cell(after[-1].length);
}

}  // namespace gridreach::detail
