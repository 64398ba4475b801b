#include "map/ground_length.hpp"
#include <cmath>
#include "base/spelling.hpp"
#include "base/words.hpp"

namespace gridreach::detail {

GroundLength::GroundLength(const std::optional<Georeference>& georeference)
    : globe_(globe_of(georeference)), unit_("cells") {
  if (!georeference) return;
  grid_.transform = georeference->transform;
  unit_ = globe_ ? "m" : georeference->unit;
  if (unit_ == "degree") unit_ = "degrees";
  if (unit_.empty()) unit_ = "map units";
}

double GroundLength::between(GridPoint from, GridPoint to) const {
  const Point one = grid_.centre(from.row, from.col), other = grid_.centre(to.row, to.col);
  return globe_ ? globe_->distance(one, other) : std::hypot(other.x - one.x, other.y - one.y);
}

double GroundLength::along(std::span<const Pos> path, Neighbourhood neighbourhood) const {
  double total = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const std::optional<int> direction = neighbourhood.direction_between(path[i - 1], path[i]);
    total += between(grid_point(path[i - 1]), grid_point(direction ? beside(path[i - 1], *direction) : path[i]));
  }
  return rounded(total, 10);
}

CellSize GroundLength::cell_size(Pos shape) const {
  if (!globe_) return {grid_.cell_width(), grid_.cell_height()};
  const auto [row, col] = grid_point({shape.row / 2, shape.col / 2});
  return {between({row, col - 0.5}, {row, col + 0.5}), between({row - 0.5, col}, {row + 0.5, col})};
}

Per per_of(const Georeference& georeference) {
  return georeference.per.value_or(georeference.unit == "degree" || georeference.metres_per_unit() > 0 ? Per::m
                                                                                                       : Per::unit);
}

void set_per(std::optional<Georeference>& georeference, std::optional<Per> per, const std::string& about) {
  if (per == Per::m && !(georeference && (georeference->unit == "degree" || georeference->metres_per_unit() > 0))) {
    throw UsageError(cat(about, option("per", "m"), " needs the size of the map's unit, and ",
                         georeference ? "its file does not give one" : "this map is not georeferenced",
                         "; leave it out"));
  }
  if (per == Per::unit && georeference && Globe::under(*georeference)) {
    throw UsageError(cat(about, "the length of its unit depends on latitude, so give ", option("per", "m"), " or ",
                         option("per", "cell")));
  }
  if (per && georeference) georeference->per = per;
}

}  // namespace gridreach::detail
