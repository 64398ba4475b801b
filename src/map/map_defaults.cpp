#include "map/map_defaults.hpp"
#include <algorithm>
#include <cmath>
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "map/ground_area.hpp"
#include "map/wkt.hpp"

namespace gridreach::detail {
namespace {

std::array<Pos, 4> corners_of(Pos shape) {
  const Pos last{std::max<Index>(shape.row - 1, 0), std::max<Index>(shape.col - 1, 0)};
  return {Pos{}, {0, last.col}, {last.row, 0}, last};
}

bool is_in_degrees(const Origin& origin) {
  return origin.georeference && origin.georeference->unit == "degree" && origin.georeference->per != Per::cell;
}

void require_between_the_poles(const Origin& origin, Pos shape) {
  for (const Pos corner : corners_of(shape)) {
    const double latitude = origin.georeference->centre(corner).y;
    if (std::abs(latitude) <= 90.001) continue;
    throw InputError(cat(about(origin), "its coordinate system is in degrees, but it has cells at latitude ",
                         rounded(latitude, 7), "; give the file its real system, or take it as a flat grid with ",
                         option("per", "cell")));
  }
}

bool is_in_other_angles(const Georeference& georeference) {
  constexpr std::uint16_t model_key = 1024, geographic = 2;
  if (!georeference.unit.empty()) return false;
  const WktNode whole = parse_wkt(georeference.well_known_text());
  const WktNode* system = whole.horizontal_system();
  return georeference.short_key(model_key) == geographic || (system != nullptr && system->keyword.starts_with("GEO"));
}

bool goes_round_the_globe(const Georeference& georeference, Index cols) {
  const double width = std::abs(georeference.transform[1]);
  return georeference.transform[4] == 0 && std::abs(static_cast<double>(cols) * width - 360) <= width / 2;
}

}  // namespace

Wrap wrap_of(const Origin& origin, Pos shape, std::optional<Wrap> given) {
  if (!origin.georeference) return given.value_or(Wrap::none);
  if (given && wraps_rows(*given) && globe_of(origin.georeference)) {
    throw UsageError(cat(about(origin), "its first and last rows do not touch on the globe; give ",
                         option("wrap", "cols"), ", or take it as a flat grid with ", option("per", "cell")));
  }
  if (!is_in_degrees(origin)) return given.value_or(Wrap::none);
  require_between_the_poles(origin, shape);
  const std::array<double, 6>& t = origin.georeference->transform;
  if (!given && goes_round_the_globe({{0, t[2], t[1], 0, t[5], t[4]}}, shape.row)) {
    throw InputError(cat(about(origin), "it spans 360 degrees, and its rows are longitudes; transpose it, or give ",
                         option("wrap", "none")));
  }
  if (given || !goes_round_the_globe(*origin.georeference, shape.col)) return given.value_or(Wrap::none);
  if (origin.radius > 0) {
    throw InputError(cat(about(origin), "it spans 360 degrees, and ", option("radius"),
                         " does not reach across its edge; give ", option("wrap", "none")));
  }
  return Wrap::cols;
}

void require_no_wrap(const Origin& origin, Pos shape, std::optional<Wrap> given, const char* question) {
  if (given && given != Wrap::none)
    throw UsageError(cat(question, " cannot wrap, so the only value that it takes is ", option("wrap", "none")));
  if (wrap_of(origin, shape, given) == Wrap::none) return;
  throw InputError(cat(about(origin), "it spans 360 degrees, and ", question,
                       " cannot join its east edge to its west edge; give ", option("wrap", "none"),
                       " to answer without that"));
}

// A cell's area falls with its distance from the equator, so the extremes are at the corners or on the equator.
void require_even_cells(const Origin& origin, Pos shape, const std::string& what) {
  const std::optional<GroundArea> area = true_areas(origin.georeference);
  if (!area) return;
  constexpr Index samples = 64;
  const std::array corners = corners_of(shape);
  std::vector<Pos> cells(corners.begin(), corners.end());
  for (Index i = 1; i < samples; ++i) cells.push_back({corners[3].row * i / samples, corners[3].col * i / samples});
  std::vector<double> areas(cells.size());
  std::ranges::transform(cells, areas.begin(), [&](Pos at) { return square_metres(area->of_cell(at)); });
  const auto [least, most] = std::ranges::minmax(areas);
  if (most <= 1.2 * least) return;
  throw InputError(cat(about(origin), "its cells have areas from ", rounded(least, 3), " to ", rounded(most, 3),
                       " m², and ", what, " takes all cells as equal; reproject it to an equal-area system, or give ",
                       option("per", "cell"), " to count cells"));
}

bool measures_the_ground(const Map& map) {
  const std::optional<Georeference>& georeference = origin_of(map).georeference;
  return georeference && georeference->per != Per::cell;
}

Neighbourhood neighbourhood_for_steps(const Map& map, const GivenMoves& given) {
  const Origin& origin = origin_of(map);
  const bool keeps_off_corners = (origin.for_robots || origin.is_moving_ai) && !origin.has_rules_of_0_1;
  const Wrap wrap = wrap_of(origin, shape_of(map), given.wrap);
  if (wrap != Wrap::none && origin.radius > 0)
    throw UsageError(cat(option("radius"), " does not reach across an edge, so leave out ", option("wrap")));
  return Neighbourhood(given.connectivity.value_or(4),
                       given.corners.value_or(keeps_off_corners ? Corners::none : Corners::any))
      .wrapped(wrap, shape_of(map));
}

Neighbourhood neighbourhood_for_costs(const Map& map, GivenMoves given) {
  if (const auto& world = origin_of(map).georeference; world && !world->per && is_in_other_angles(*world)) {
    throw InputError(cat(about(map), "its coordinates are angles, but not degrees, so its steps have no known length; ",
                         "reproject it, or give ", option("per", "cell")));
  }
  if (!given.connectivity && origin_of(map).georeference) given.connectivity = 8;
  if (!given.corners && measures_the_ground(map) && !map.has_costs()) given.corners = Corners::none;
  return neighbourhood_for_steps(map, given);
}

}  // namespace gridreach::detail
