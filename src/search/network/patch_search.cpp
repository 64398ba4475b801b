#include "search/network/patch_search.hpp"
#include <algorithm>

namespace gridreach::detail {

void PatchSearch::run(const SourceRuns& from, double limit, Filter is_useful) {
  search_.restart();
  used_ = 0;
  search_.lower_limit(limit);
  search_.set_filter(std::move(is_useful));
  from.for_each([&](Pos at, std::int32_t /*number*/) { search_.add_source(graph_.node_of(at)); });
  search_.run(1);
}

PatchSearch::Given PatchSearch::give(TileId tile, TileRecord<double>& /*record*/) {
  // NOLINTNEXTLINE(modernize-make-unique): that would fill the cells with zeros
  if (used_ == tiles_.size()) tiles_.push_back({tile, std::unique_ptr<CostTileCells>(new CostTileCells)});
  tiles_[used_].id = tile;
  return {tiles_[used_++].cells->values.data()};
}

std::vector<FoundTile> PatchSearch::take_tiles() {
  std::vector<FoundTile> taken = std::exchange(tiles_, {});
  taken.resize(std::exchange(used_, 0));
  std::ranges::sort(taken, {}, &FoundTile::id);
  return taken;
}

}  // namespace gridreach::detail
