// Turns what searches from patches have found into the paths of links.
#pragma once

#include <vector>
#include "map/ground_length.hpp"
#include "search/network/patch_search.hpp"

namespace gridreach::detail {

/// A path in one byte for each move.
class PackedPath {
 public:
  PackedPath() = default;
  PackedPath(std::span<const Pos> cells, Neighbourhood neighbourhood);

  [[nodiscard]] std::vector<Pos> cells(Neighbourhood neighbourhood) const;

 private:
  static constexpr std::uint8_t by_link = 8;
  std::vector<std::uint8_t> moves_;  // a direction, or `by_link`
  std::vector<Pos> link_ends_;       // where each link leads, after the first cell of the path
};

struct TracedLink {
  double cost = HUGE_VAL, length = 0;
  PackedPath path{};
};

/// The costs from one patch, which must be in scan order.
class CostsFrom {
 public:
  /// `cells_of` gives a tile's cells, or null. Both arguments must outlive this.
  template <class Tiles>
  CostsFrom(const MoveGraph& graph, const SourceRuns& patch, Tiles& tiles)
      : patch_(patch), layout_(graph), fetch_([&tiles](TileId tile) { return tiles.cells_of(tile); }) {}

  [[nodiscard]] const SourceRuns& patch() const { return patch_; }
  /// The least in any tile that has the cell.
  double at(Pos cell) {
    if (cell.row % CostTile::stride == 0 || cell.col % CostTile::stride == 0) return on_edge(cell);
    const double* cells = cells_of(layout_.owner(cell));
    return cells != nullptr ? cells[TileLayout<double>::cell_in_owner(cell)] : HUGE_VAL;
  }
  /// `other` must be in scan order. The cost is infinity if none of it was reached.
  std::pair<Pos, double> cheapest_cell(const SourceRuns& other);

 private:
  double on_edge(Pos cell);
  const double* cells_of(TileId tile) { return tile == last_ ? last_cells_ : last_cells_ = fetch_(last_ = tile); }

  const SourceRuns& patch_;
  TileLayout<double> layout_;
  std::function<const double*(TileId)> fetch_;
  TileId last_ = no_tile;
  const double* last_cells_ = nullptr;
};

/// One for each thread.
class LinkTracer {
 public:
  /// The graph must outlive this, and be its own reverse.
  explicit LinkTracer(const MoveGraph& graph);

  /// The link from the patch of `costs` to `other`, or the same backward.
  TracedLink to_patch(CostsFrom& costs, const SourceRuns& other, bool backward);
  /// The link from one patch to the other that passes this cell, which both have reached.
  TracedLink through(Pos cell, CostsFrom& first, CostsFrom& second);

 private:
  [[nodiscard]] std::optional<int> direction_back(Pos at, CostsFrom& costs) const;
  [[nodiscard]] std::vector<Pos> way_back(Pos end, CostsFrom& costs);
  [[nodiscard]] TracedLink traced(double cost, std::span<const Pos> path) const;

  const MoveGraph& graph_;
  GroundLength ground_;
  std::array<double, 8> flat_lengths_{};  // by direction
  // The paths from one source share most of their steps. By cell, this has 1 + the direction back, or 0 if unknown.
  std::vector<std::uint8_t> directions_;
  std::vector<Node> known_;
  const SourceRuns* known_for_ = nullptr;
};

}  // namespace gridreach::detail
