#include "search/network/patch_search.hpp"

#include <algorithm>
#include "base/notify.hpp"

namespace gridreach::detail {

const double* CostField::cells_of(TileId tile) const {
  const auto found = std::ranges::lower_bound(tiles, tile, {}, &FoundTile::id);
  return found != tiles.end() && found->id == tile ? found->cells->values.data() : nullptr;
}

void PatchSearch::start(const SourceRuns& from, Filter is_useful) {
  search_.restart();
  recycle({std::exchange(tiles_, {})});
  search_.set_filter(std::move(is_useful));
  from.for_each([&](Pos at, std::int32_t /*number*/) { search_.add_source(graph_.node_of(at)); });
}

double PatchSearch::run_to(double limit, Index most_tiles) {
  while (search_.visit_next(limit)) {
    note_work(CostTile::cells);
    if (tiles_reached() >= most_tiles) limit = std::min(limit, search_.front());
  }
  return limit;
}

PatchSearch::Given PatchSearch::give(TileId tile, TileRecord<double>& /*record*/) {
  // NOLINTNEXTLINE(modernize-make-unique): that would fill the cells with zeros
  if (spare_.empty()) spare_.push_back(std::unique_ptr<CostTileCells>(new CostTileCells));
  tiles_.push_back({tile, std::move(spare_.back())});
  spare_.pop_back();
  return {tiles_.back().cells->values.data()};
}

CostField PatchSearch::take_field(Index count) {
  CostField field{{std::make_move_iterator(tiles_.begin()), std::make_move_iterator(tiles_.begin() + count)}};
  tiles_.erase(tiles_.begin(), tiles_.begin() + count);
  std::ranges::sort(field.tiles, {}, &FoundTile::id);
  return field;
}

void PatchSearch::recycle(CostField field) {
  for (FoundTile& tile : field.tiles) spare_.push_back(std::move(tile.cells));
}

}  // namespace gridreach::detail
