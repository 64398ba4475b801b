#include "formats/scene.hpp"

#include <utility>

#include "base/words.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

std::vector<Index> GridLayer::count_tiles() const {
  std::vector<Index> counts(things.size());
  for_each_tile([&](const Patch&, Pos, std::size_t kind) { ++counts[kind]; });
  return counts;
}

std::string tile_text(const Thing& thing) {
  if (thing.tile || !thing.atlas_tile) return cat(thing.tile.value_or(0));
  return cat(*thing.atlas_tile & 0xFFFF, ':', *thing.atlas_tile >> 16 & 0xFFFF);
}

Scene scene_of_layer(GridLayer layer, Index rows, Index cols) {
  Scene scene;
  scene.levels.push_back({"", "", {0, 0, static_cast<double>(cols), static_cast<double>(rows)}});
  scene.layers.push_back(std::move(layer));
  return scene;
}

void fall_back_on(Scene& scene, const std::optional<Map>& default_map) {
  if (default_map) {
    scene.has_default_map = true;
    scene.georeference = origin_of(*default_map).georeference;
    scene.for_robots = origin_of(*default_map).for_robots;
    scene.is_moving_ai = origin_of(*default_map).is_moving_ai;
    scene.closed_steps = closed_steps(*default_map);
    scene.fallback = [cells = *default_map](Map& map, Pos at, bool /*narrowed*/) {
      map.set(at, cells.cell(at));
      return true;
    };
    return;
  }
  std::vector<bool> is_void;
  for (const GridLayer::Patch& patch : scene.layers[0].patches) {
    for (const std::uint32_t kind : patch.cells) is_void.push_back(kind == 0);
  }
  scene.fallback = [is_void = std::move(is_void)](Map& map, Pos at, bool /*narrowed*/) {
    if (!is_void[at.row * map.cols() + at.col]) return false;
    map.set(at, Cell::void_);
    return true;
  };
}

}  // namespace gridreach::detail
