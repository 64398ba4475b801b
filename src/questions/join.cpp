// Builds a graph of the regions and the breakable walls, finds a plan on it, and labels the map after the plan.
#include "gridreach/join.hpp"

#include <cmath>
#include <numeric>

#include "base/pack.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "label/labelling.hpp"
#include "label/size_tally.hpp"
#include "map/ground_length.hpp"
#include "map/key_ring.hpp"
#include "map/mesh_size.hpp"
#include "map/second_map.hpp"
#include "questions/question_scope.hpp"
#include "search/join/planning.hpp"

namespace gridreach {

using namespace detail;

namespace {

void require_amount(const char* name, std::optional<double> amount) {
  if (amount && !(*amount >= 0 && std::isfinite(*amount)))
    throw UsageError(cat(option(name), " must be a finite number from 0 up, and is ", *amount));
}

void require_usable(const Map& map, const JoinOptions& options) {
  refuse_classes(map, "join");
  require_even_cells(origin_of(map), shape_of(map), "join");
  require_no_wrap(origin_of(map), shape_of(map), options.wrap, "join");
  require_amount("max_price", options.max_price);
  require_amount("within", options.within);
  if (options.within && !options.max_price)
    throw UsageError(cat(option("within"), " needs ", option("max_price"),
                         ", because the walls that join all regions may not fit in one circle"));
  if (origin_of(map).radius > 0 && !origin_of(map).has_rules_of_0_1) {
    throw UsageError(
        cat("join does not take ", option("radius"),
            ", because its plan would remove the margin around the walls instead of real walls; leave it out"));
  }
  if (options.budget < 0) throw UsageError(cat(option("budget"), " cannot be ", options.budget));
  if (options.allowed) require_mask("allowed", *options.allowed, map);
  if (options.prices) require_same_grid("prices", *options.prices, map);
  if (options.prices && !options.prices->has_costs() && map.rows() * map.cols() > 0)
    throw UsageError(cat(option("prices"), " must be a map of costs, and this one has none; read it with ",
                         option("values", "costs")));
  if (map.rows() * map.cols() > most_cells_in_a_graph)
    throw InputError(
        cat(about(map), "join needs a map of fewer than 2^31 cells; crop the map, or make its cells larger"));
}

Index count_cells(const BitGrid& cells) { return count_bits(cells.row(0), std::ssize(cells.all())); }

BitGrid breakable_walls(const Ground& ground, const JoinOptions& options) {
  const Planes& planes = ground.planes();
  BitGrid walls(planes.rows, planes.cols, true);
  for (Index w = 0; w < std::ssize(walls.all()); ++w) walls.all()[w] &= ~planes.not_wall[w];
  if (options.allowed) walls.keep(terrain_of(*options.allowed).open);
  if (!options.prices) return walls;
  const BitGrid allowed = walls;
  walls.keep(terrain_of(*options.prices).open);
  if (const Index unpriced = count_cells(allowed) - count_cells(walls); unpriced > 0) {
    std::optional<Pos> first;
    allowed.for_each([&](Pos at) {
      if (!first && !walls.test(at)) first = at;
    });
    warn(cat(about(*options.prices), "there is no price, or one that is negative or infinite, at ",
             counted(unpriced, "wall"), " (the first at ", *first, "); such a wall is never broken"));
  }
  return walls;
}

Map with_floor(Map map, const BitGrid& cells) {
  Terrain& terrain = MapAccess::edit_terrain(map);
  terrain.for_each_open_plane([&](BitGrid& plane) { plane.add(cells); });
  if (terrain.margin) terrain.margin.remove(cells);
  if (terrain.costs) cells.for_each([&costs = terrain.edit_costs()](Pos at) { costs.set(at, plain_cost); });
  return map;
}

// The breakable walls of a map, as the vertices of a WallGraph.
class Walls {
 public:
  Walls(const Map& map, const BitGrid& breakable, const JoinOptions& options) : map_(map) {
    require_memory(bytes_to_join(map, options), cat(about(map), "joining its regions"));
    const Ground all_broken =
        ground_with(with_floor(map, breakable), Neighbourhood(options.connectivity), options.have);
    ContractedGraph contracted(all_broken, StepPlanes(all_broken), breakable, options.threads);
    cells_ = std::move(contracted.cells);
    graph_ = {.walls = static_cast<Vertex>(cells_.size()),
              .sizes = std::move(contracted.sizes),
              .neighbours = std::move(contracted.neighbours)};
    graph_.prices.resize(graph_.sizes.size());
    const CostGrid* prices = options.prices ? terrain_of(*options.prices).costs.get() : nullptr;
    for (Vertex wall = 0; wall < graph_.walls; ++wall)
      graph_.prices[wall] = prices != nullptr ? prices->at(cell(wall)) : 1;
    if (!std::isfinite(std::accumulate(graph_.prices.begin(), graph_.prices.end(), 0.0) * 4))
      throw InputError(
          cat(about(*options.prices), "its prices are too large to add up; is one of them a NoData value?"));
  }

  [[nodiscard]] const WallGraph& graph() const { return graph_; }
  [[nodiscard]] Pos cell(Vertex wall) const { return {cells_[wall] / map_.cols(), cells_[wall] % map_.cols()}; }
  /// Returns the walls' centres in map units. The origin is moved to the map's first cell, to reduce rounding errors.
  [[nodiscard]] std::vector<Point> centres() const {
    Georeference grid = measured_grid(origin_of(map_)).value_or(Georeference());
    grid.transform[0] = grid.transform[3] = 0;
    if (const GroundLength ground(origin_of(map_).georeference); ground.is_on_globe()) {
      const CellSize size = ground.cell_size(shape_of(map_));
      grid.transform = {0, size.width, 0, 0, 0, size.height};
    }
    std::vector<Point> centres(graph_.walls);
    for (Vertex wall = 0; wall < graph_.walls; ++wall) centres[wall] = grid.centre(cell(wall));
    return centres;
  }

 private:
  const Map& map_;
  std::vector<std::int32_t> cells_;
  WallGraph graph_;
};

FoundPlan find_plan(const Walls& walls, const JoinOptions& options) {
  Effort::Meter meter(options.budget);
  if (!options.max_price) return plan_to_join_all(walls.graph(), meter.all());
  const double limit = with_rounding_allowed(*options.max_price);
  if (!options.within) return plan_for_price(walls.graph(), limit, meter.all());
  return plan_within_circle(walls.graph(), walls.centres(), *options.within, limit, meter.all());
}

}  // namespace

double detail::bytes_to_join(const Map& map, const JoinOptions& options) {
  constexpr double bytes_per_wall = 100;  // the least, since a map is refused by it
  const Terrain& terrain = terrain_of(map);
  Index walls = count_cells(terrain.walls());
  if (options.allowed) walls = std::min(walls, count_cells(terrain_of(*options.allowed).open));
  return bytes_per_wall * static_cast<double>(walls) + static_cast<double>(map.rows() * map.cols());
}

Join join(const Map& map, const JoinOptions& options) {
  Join answer(map, options.connectivity);
  require_usable(map, options);
  const QuestionScope scope(answer, Reading::mask, options.have);
  const Neighbourhood neighbourhood(options.connectivity);
  const BitGrid breakable = breakable_walls(ground_with(map, neighbourhood, options.have), options);
  const Walls walls(map, breakable, options);
  progress("planning", 0, 1);
  FoundPlan plan = find_plan(walls, options);

  std::ranges::sort(plan.walls);
  BitGrid broken(map.rows(), map.cols(), false);
  for (const Vertex wall : plan.walls) {
    answer.broken_.push_back(walls.cell(wall));
    answer.prices_.push_back(walls.graph().prices[wall]);
    broken.set(answer.broken_.back());
  }
  answer.price_ = std::min(walls.graph().price_of(plan.walls), options.max_price.value_or(INFINITY));
  answer.optimal_ = plan.is_proved;
  answer.options_ = options;
  answer.breakable_ = walls.graph().walls;
  answer.after_ = with_floor(map, broken);
  const auto figures_of = [&](const Map& some) {
    const Labelling labelling(ground_with(some, neighbourhood, options.have), options.threads);
    return tally(labelling.sizes(), 0, labelling.areas());
  };
  const RegionFigures after = figures_of(answer.after_);
  answer.count_ = after.count;
  answer.sum_squares_ = after.sum_squares;
  answer.gain_ = after.sum_squares - walls.graph().sum_squares();
  const DataExtent data = data_extent(map);
  const double squared_before = data.area > 0 ? figures_of(map).squared_areas.value() : 0;
  answer.mesh_size_ = mesh_size(after.sum_squares, after.squared_areas.value(), data, origin_of(map));
  answer.mesh_gain_ = mesh_size(answer.gain_, after.squared_areas.value() - squared_before, data, origin_of(map));
  return answer;
}

}  // namespace gridreach
