// Chooses the circle's centre by branch and bound on a quadtree. A circle with its centre in a given square can use
// only the walls within one radius of that square, which gives an upper bound on the gain. The square with the highest
// bound is split in four, until all its walls fit into one circle. Then only the price limit remains.
#include <algorithm>
#include <cmath>
#include <memory>
#include <queue>
#include <set>

#include "search/join/chance.hpp"
#include "search/join/methods.hpp"
#include "search/join/planning.hpp"

namespace gridreach::detail {
namespace {

double squared_length(double x, double y) { return x * x + y * y; }

struct Circle {
  Point centre{};
  double squared_radius = 0;

  [[nodiscard]] bool holds(Point point) const {
    return squared_length(point.x - centre.x, point.y - centre.y) <= squared_radius * (1 + 1e-11);
  }
  static Circle through(Point a, Point b) {
    return {{(a.x + b.x) / 2, (a.y + b.y) / 2}, squared_length(a.x - b.x, a.y - b.y) / 4};
  }
  static Circle through(Point a, Point b, Point c) {
    const Point u{b.x - a.x, b.y - a.y}, v{c.x - a.x, c.y - a.y};
    const double twice_cross = 2 * (u.x * v.y - u.y * v.x), uu = squared_length(u.x, u.y),
                 vv = squared_length(v.x, v.y);
    const double x = (v.y * uu - u.y * vv) / twice_cross, y = (u.x * vv - v.x * uu) / twice_cross;
    return {{a.x + x, a.y + y}, squared_length(x, y)};
  }
};

// Returns the smallest enclosing circle of one or more points, in expected linear time (Welzl, 1991).
Circle smallest_enclosing_circle(std::vector<Point> points, Chance& chance) {
  for (Index i = std::ssize(points) - 1; i > 0; --i) std::swap(points[i], points[chance.below(i + 1)]);
  Circle circle{points[0]};
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (circle.holds(points[i])) continue;
    circle = {points[i]};
    for (std::size_t j = 0; j < i; ++j) {
      if (circle.holds(points[j])) continue;
      circle = Circle::through(points[i], points[j]);
      for (std::size_t k = 0; k < j; ++k) {
        if (!circle.holds(points[k])) circle = Circle::through(points[i], points[j], points[k]);
      }
    }
  }
  return circle;
}

class CircleSearch {
 public:
  CircleSearch(const WallGraph& graph, const std::vector<Point>& centres, double diameter, double limit)
      : centres_(centres), radius_(diameter / 2), limit_(limit), subgraphs_(graph) {
    std::ranges::copy_if(graph.all_walls(), std::back_inserter(affordable_),
                         [&](Vertex wall) { return graph.prices[wall] <= limit; });
  }

  [[nodiscard]] bool all_fit() { return fit_one_circle(affordable_); }

  FoundPlan run(const Effort& effort) {
    dive(effort);
    explore(effort.share(2));
    if (!is_proved()) polish(effort.share(2));
    explore(effort);
    return {best_.walls, is_proved()};
  }

 private:
  struct Square {
    Point middle;
    double half_side;
    std::shared_ptr<const Vertices> walls{};  // the walls within one radius of the square
    Index most_gain = 0;
    bool operator<(const Square& other) const {
      return std::tuple(most_gain, other.half_side, middle.x, middle.y) <
             std::tuple(other.most_gain, half_side, other.middle.x, other.middle.y);
    }
  };

  [[nodiscard]] bool has_promising_square() const { return !squares_.empty() && squares_.top().most_gain > best_.gain; }
  [[nodiscard]] bool is_proved() const { return !has_promising_square() && most_gain_unsettled_ <= best_.gain; }

  [[nodiscard]] std::vector<Point> centres_of(const Vertices& walls) const {
    std::vector<Point> points(walls.size());
    std::ranges::transform(walls, points.begin(), [&](Vertex wall) { return centres_[wall]; });
    return points;
  }

  // A wall exactly on the circle counts as inside, despite rounding errors. The tolerance here is larger than in
  // walls_near(), so that the subdivision terminates.
  bool fit_one_circle(const Vertices& walls) {
    return walls.empty() ||
           smallest_enclosing_circle(centres_of(walls), chance_).squared_radius <= radius_ * radius_ * (1 + 1e-9);
  }

  [[nodiscard]] Vertices walls_near(Point middle, double half_side, const Vertices& among, const Effort& effort) const {
    const auto beyond = [&](double distance) { return std::max(std::abs(distance) - half_side, 0.0); };
    Vertices near;
    std::ranges::copy_if(among, std::back_inserter(near), [&](Vertex wall) {
      return squared_length(beyond(centres_[wall].x - middle.x), beyond(centres_[wall].y - middle.y)) <=
             radius_ * radius_ * (1 + 1e-10);
    });
    effort.spend(std::ssize(among));
    return near;
  }

  [[nodiscard]] Square bounding_square() const {
    const auto [left, right] = std::ranges::minmax(centres_, {}, &Point::x);
    const auto [low, high] = std::ranges::minmax(centres_, {}, &Point::y);
    // Slightly larger than needed, so that the centres of the squares do not always fall between cells.
    const double half_side = std::max(right.x - left.x, high.y - low.y) * 0.53;
    return {{left.x + half_side * 0.99, low.y + half_side * 0.98},
            half_side,
            std::make_shared<Vertices>(affordable_),
            INT64_MAX};
  }

  std::vector<Square> quarters_of(const Square& square, const Effort& effort) {
    std::vector<Square> quarters;
    const double half = square.half_side / 2;
    for (const Point way : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}}) {
      Square quarter{
          {square.middle.x + way.x * half, square.middle.y + way.y * half}, half, square.walls, square.most_gain};
      Vertices walls = walls_near(quarter.middle, half, *square.walls, effort);
      if (walls.empty()) continue;
      if (walls.size() < square.walls->size() || square.most_gain == INT64_MAX) {
        const Subgraph part = subgraphs_.with_free_walls_broken(walls, effort);
        quarter.most_gain = std::min(square.most_gain, part.given.gain + most_gain(part.graph, limit_, effort));
        quarter.walls = std::make_shared<Vertices>(std::move(walls));
      }
      if (quarter.most_gain > best_.gain) quarters.push_back(std::move(quarter));
    }
    return quarters;
  }

  void consider(const Subgraph& part, const WallPlan& plan) {
    if (WallPlan whole = part.lift(plan); whole.beats(best_)) best_ = std::move(whole);
  }

  void try_circle(Point centre, const Vertices& among, const Effort& effort) {
    const Subgraph part = subgraphs_.with_free_walls_broken(walls_near(centre, 0, among, effort), effort);
    consider(part, first_priced_plan(part.graph, limit_, effort.share(1 << 10)));
  }

  // Solves a square whose walls all fit into one circle.
  void settle(const Square& square, const Effort& effort) {
    if (!settled_.insert(*square.walls).second) return;
    const Subgraph part = subgraphs_.with_free_walls_broken(*square.walls, effort);
    WallPlan plan = first_priced_plan(part.graph, limit_, effort.share(1 << 10));
    consider(part, plan);
    const Index to_beat = plan.gain = best_.gain - part.given.gain;
    if (!prove_priced_plan(part.graph, limit_, plan, effort.share(8)))
      most_gain_unsettled_ = std::max(most_gain_unsettled_, square.most_gain);
    if (plan.gain > to_beat) consider(part, plan);
  }

  // Descends through the most promising squares to find a first plan, even if the effort is spent.
  void dive(const Effort& effort) {
    Square square = bounding_square();
    while (square.half_side > radius_ / 16 && !fit_one_circle(*square.walls)) {
      std::vector<Square> quarters = quarters_of(square, effort);
      std::sort(quarters.begin(), quarters.end());
      square = quarters.back();
      quarters.pop_back();
      for (Square& other : quarters) squares_.push(std::move(other));
    }
    fit_one_circle(*square.walls) ? settle(square, effort) : try_circle(square.middle, *square.walls, effort);
    squares_.push(square);
  }

  void explore(const Effort& effort) {
    while (has_promising_square() && !effort.is_spent()) {
      const Square square = squares_.top();
      squares_.pop();
      effort.spend(50 + 4 * std::ssize(*square.walls));
      if (fit_one_circle(*square.walls)) {
        settle(square, effort);
        continue;
      }
      if (square.half_side < radius_ && square.half_side > radius_ / 16)
        try_circle(square.middle, *square.walls, effort);
      for (Square& quarter : quarters_of(square, effort)) squares_.push(std::move(quarter));
    }
  }

  // Searches for better plans in circles near the best plan.
  void polish(const Effort& effort) {
    for (Index rounds = 24; rounds > 0 && !best_.walls.empty() && !effort.is_spent(); --rounds) {
      const Point centre = smallest_enclosing_circle(centres_of(best_.walls), chance_).centre;
      const double jitter = rounds % 3 == 0 ? 0 : radius_ * chance_.fraction() / 2;
      const Point moved{centre.x + jitter * (2 * chance_.fraction() - 1),
                        centre.y + jitter * (2 * chance_.fraction() - 1)};
      const Subgraph part = subgraphs_.with_free_walls_broken(walls_near(moved, 0, affordable_, effort), effort);
      consider(part, improve_priced_plan(part.graph, limit_, part.lower(best_.walls), effort.share(rounds)));
    }
  }

  const std::vector<Point>& centres_;
  double radius_, limit_;
  Subgraphs subgraphs_;
  Vertices affordable_;
  Chance chance_;
  std::priority_queue<Square> squares_;
  std::set<Vertices> settled_;
  Index most_gain_unsettled_ = 0;  // the highest bound of a square whose proof ran out of effort
  WallPlan best_;
};

}  // namespace

FoundPlan plan_within_circle(const WallGraph& graph, const std::vector<Point>& centres, double diameter, double limit,
                             const Effort& effort) {
  CircleSearch search(graph, centres, diameter, limit);
  return search.all_fit() ? plan_for_price(graph, limit, effort) : search.run(effort);
}

}  // namespace gridreach::detail
