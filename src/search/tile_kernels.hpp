// SIMD kernels for whole tiles, other than the sweeps.
#pragma once

#include "search/tile.hpp"

namespace gridreach::detail {

template <class Value>
struct TileKernels {
  using Bits = typename TileOf<Value>::Bits;
  /// Selects the kernels for the current simd_target().
  TileKernels();

  /// Makes each cell unreached, closed or done. `done` may be null.
  void (*clear)(const Bits& open, const typename TileOf<Value>::Columns* done, Value* cells);
  /// True if nearly all open cells of the tile are in corridors. There, each sweep would advance by only a few cells.
  bool (*is_winding)(const Bits& open);
  /// Copies lower values to the edges, for a tile that was not settled by sweeps.
  void (*lower_edges)(TileVisit<Value>& visit);
};

// The functions below work on a tile's *own* cells: those that it does not share with a tile to the right or below.

/// Statistics of the cells whose value is below a limit.
struct StepTally {
  int count, greatest;
  bool has_front;  ///< some cell is exactly at the limit
};
/// Also adds every cell below the limit to `done`, including the shared cells.
StepTally tally_steps(const Steps* values, Steps limit, StepTile::Columns& done);

/// Writes `base` + value for each cell below the limit. The output rows are `stride` apart, and each must have space
/// for a full row of a tile.
void write_steps(const Steps* values, Steps limit, std::int32_t base, std::int32_t* first, Index stride);

/// Writes whole rows of the output grid from contiguous tiles. Cells that are not below the limit get -1.
void write_band_of_steps(const Steps* tiles, Steps limit, Pos size, std::int32_t* first);

/// Statistics of the cells whose cost is at most a limit.
struct CostTally {
  Index count = 0;
  double greatest = 0;
  void add(const CostTally& other) { *this = {count + other.count, std::max(greatest, other.greatest)}; }
};
/// Writes the first `size` rows and columns. Cells above the limit get infinity.
CostTally write_costs(const double* values, double limit, Pos size, double* first, Index stride);

}  // namespace gridreach::detail
