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

struct FoundTile {
  TileId id;
  std::unique_ptr<CostTileCells> cells;
};

/// Some tiles of a finished search, sorted by id.
struct CostField {
  std::vector<FoundTile> tiles{};

  /// Null if it does not have the tile.
  [[nodiscard]] const double* cells_of(TileId tile) const;
  [[nodiscard]] double bytes() const { return static_cast<double>(tiles.size() * sizeof(CostTileCells)); }
};

/// Any cost that it finds is that of some walk, even if it is not the least.
class PatchSearch final : TileStorage<double> {
 public:
  using Filter = std::function<bool(Pos, double)>;

  /// The graph must outlive this, and have no landings.
  explicit PatchSearch(const MoveGraph& graph) : graph_(graph), search_(graph, *this, false) {}

  /// See TileScheduler::set_filter().
  void start(const SourceRuns& from, Filter is_useful);
  /// Goes on until the costs up to `limit` are exact, or until about `most_tiles` have been reached. Returns the cost
  /// up to which they are exact.
  double run_to(double limit, Index most_tiles = INT64_MAX);

  [[nodiscard]] Index tiles_reached() const { return std::ssize(tiles_); }
  /// Null if the tile was not reached.
  const double* cells_of(TileId tile) { return search_.cells_of(tile); }

  /// Ends the search, and moves out the `count` tiles that it reached first.
  CostField take_field(Index count);
  /// Keeps the memory for later searches.
  void recycle(CostField field);

 private:
  Given give(TileId tile, TileRecord<double>& record) override;

  const MoveGraph& graph_;
  TileScheduler<double> search_;
  std::vector<FoundTile> tiles_;
  std::vector<std::unique_ptr<CostTileCells>> spare_;
};

/// Widens a bound on a sum of costs, so that rounding cannot exclude a walk that meets it exactly.
inline double with_slack(double bound) { return bound * (1 + 1e-9); }

}  // namespace gridreach::detail
