// The steps from the nearest source to every cell: breadth-first search from all sources at once.
#include "gridreach/spread.hpp"

#include <algorithm>

#include "kernels/frontier.hpp"
#include "kernels/step_grid.hpp"
#include "map/notify.hpp"
#include "map/origin.hpp"
#include "map/words.hpp"
#include "questions/key_ring.hpp"
#include "questions/sources.hpp"

namespace gridreach {

using namespace detail;

namespace {

std::vector<Pos> source_cells(const Map& map, const std::optional<Sources>& sources, std::span<const Pos> shut) {
  if (!sources && map.starts().empty()) {
    throw InputError(about(map) + "the map has no start, so say where to spread from: a row,col or 'edge' (--from)");
  }
  std::vector<Pos> cells = sources ? sources->cells : map.starts();
  for (const Pos at : cells) require_standable(map, at, shut, "source");
  if (sources && sources->edge) {
    std::ranges::copy_if(edge_cells(map), std::back_inserter(cells),
                         [&](Pos at) { return !std::ranges::binary_search(shut, at); });
  }
  return cells;
}

}  // namespace

Spread spread(const Map& map, const SpreadOptions& options) {
  Spread answer(map, options.connectivity);
  const Index most_steps = options.steps.value_or(INT64_MAX);
  if (most_steps < 0) throw UsageError(cat("steps cannot be ", most_steps, "; leave it out for no limit"));
  const std::vector<Pos> shut = KeyRing(map, options.have).shut_cells();
  const std::vector<Pos> sources = source_cells(map, options.sources, shut);
  const Search search{terrain_of(map), options.connectivity, sources, shut, map.links(), most_steps};

  std::optional<StepGrid> distance;
  if (options.distance) distance.emplace(TileLayout(map.rows(), map.cols()), stays_local(search));
  walk_frontier(search, [&](std::span<const Arrival> arrivals, Index first_step) {
    if (arrivals.empty()) return;
    answer.reached_ += count_cells(arrivals);
    answer.farthest_ = first_step + arrivals.back().step;
    if (distance) distance->write(arrivals, first_step);
    progress("spreading", static_cast<double>(answer.reached_), static_cast<double>(map.rows() * map.cols()));
  });
  if (distance) answer.distance_ = std::move(*distance).finish();
  return answer;
}

}  // namespace gridreach
