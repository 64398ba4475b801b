#include "formats/legend/legend_grid.hpp"

#include <cmath>
#include <map>
#include <utility>

#include "base/words.hpp"
#include "formats/legend/legend_fields.hpp"
#include "formats/legend/outline.hpp"

namespace gridreach::detail {

Scene with_grid(Scene scene, const Input& input, const Legend& legend) {
  if (!scene.lacks_grid && scene.is_from_editor && legend.cell &&
      (legend.cell->x != scene.cell.x || legend.cell->y != scene.cell.y)) {
    input.fail(cat("its tiles are ", scene.cell.y, " x ", scene.cell.x, " pixels, and the legend has another 'cell'. ",
                   "A level with tiles is played one tile at a time, so delete that line"));
  }
  if (!scene.lacks_grid) return scene;
  if (!legend.cell) {
    input.fail(cat(
        "this scene has no TileMap or TileMapLayer, so it has no grid; if it is a level, begin the legend with cell = ",
        choices_for("cell")));
  }
  const Point cell = scene.cell = *legend.cell;
  const auto sixteenths = [](double pixels, double side) {
    return std::llround(std::fmod(pixels / side, 1) * 16) & 15;
  };
  std::map<std::pair<long long, long long>, std::pair<Index, Point>>
      votes;  // with the corner of the first voter's cell
  Index most = 0;
  Point corner;
  for (const SceneObject& object : scene.objects) {
    if (object.is_optional) continue;
    const Point own = middle_of(object.shapes[0]) - cell * 0.5;
    auto& [count, first] =
        votes.try_emplace({sixteenths(own.x, cell.x), sixteenths(own.y, cell.y)}, 0, own).first->second;
    if (++count > most) std::tie(most, corner) = std::pair(count, first);
  }
  scene.levels[0].box = {corner.x, corner.y, cell.x, cell.y};
  scene.origin = corner - Point{std::ceil(corner.x / cell.x) * cell.x, std::ceil(corner.y / cell.y) * cell.y};
  return scene;
}

}  // namespace gridreach::detail
