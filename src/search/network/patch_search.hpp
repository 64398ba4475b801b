// A search from one source of a network, over only the tiles that it needs. It can be run again and again.
#pragma once

#include <cmath>
#include <memory>
#include <vector>
#include "map/source_runs.hpp"
#include "search/tile_scheduler.hpp"

namespace gridreach::detail {

struct alignas(64) CostTileCells {
  std::array<double, CostTile::cells> values;
};

/// One tile of what a search has found.
struct FoundTile {
  TileId id;
  std::unique_ptr<CostTileCells> cells;
};

class PatchSearch final : TileStorage<double> {
 public:
  using Filter = std::function<bool(Pos, double)>;

  /// The graph must outlive this, and have no landings.
  explicit PatchSearch(const MoveGraph& graph) : graph_(graph), search_(graph, *this, false) {}

  /// See TileScheduler::set_filter(). Any cost that is found is that of some walk, even if it is not the least.
  void run(const SourceRuns& from, double limit, Filter is_useful);

  /// The costs of this cell and of those after it in the row of its tile. Null if they were not reached.
  const double* costs_from(Pos at) {
    const double* cells = search_.cells_of(search_.layout().owner(at));
    return cells != nullptr ? cells + TileLayout<double>::cell_in_owner(at) : nullptr;
  }

  /// Moves the tiles of the last run out, sorted by id.
  std::vector<FoundTile> take_tiles();

 private:
  Given give(TileId tile, TileRecord<double>& record) override;

  const MoveGraph& graph_;
  TileScheduler<double> search_;
  std::vector<FoundTile> tiles_;
  std::size_t used_ = 0;
};

/// Widens a bound on a sum of costs, so that rounding cannot exclude a walk that meets it exactly.
inline double with_slack(double bound) { return bound * (1 + 1e-9); }

}  // namespace gridreach::detail
