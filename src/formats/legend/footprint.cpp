#include "formats/legend/footprint.hpp"

#include <algorithm>
#include <cmath>

namespace gridreach::detail {
namespace {

constexpr std::array<Pos, 4> forward_steps{{{0, 1}, {1, -1}, {1, 0}, {1, 1}}};

Index whole_within(double whole, Index least, Index most) {
  return static_cast<Index>(std::fmin(std::fmax(whole, static_cast<double>(least)), static_cast<double>(most)));
}

Box grown(const Box& box, double by) { return {box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by}; }

template <class T>
void sort_once_each(std::vector<T>& all) {
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
}

// The shares of a segment between which it is inside a box. The first is the greater if it never is.
std::pair<double, double> part_inside(const Segment& segment, const Box& box) {
  double enter = 0, leave = 1;
  const auto clip = [&](double from, double to, double low, double high) {
    if (from == to) {
      if (from < low || from > high) leave = -1;
      return;
    }
    const auto [first, last] = std::minmax({(low - from) / (to - from), (high - from) / (to - from)});
    enter = std::max(enter, first);
    leave = std::min(leave, last);
  };
  clip(segment.from.x, segment.to.x, box.x, box.x + box.width);
  clip(segment.from.y, segment.to.y, box.y, box.y + box.height);
  return {enter, leave};
}

// One shape, whose placement takes it to cells.
class ShapeOnGrid {
 public:
  ShapeOnGrid(Shape shape, const CellRange& window, FootprintFinder& finder)
      : shape_(std::move(shape)), edges_(edges_of(shape_)), window_(window), finder_(finder) {}

  Footprint find(ShapeUse use) && {
    found_.middle = middle_of(shape_);
    const std::vector<Segment> midline = midline_if_slim(shape_);
    if (midline.empty()) {
      cover_as_area(use);
    } else if (use == ShapeUse::wall) {
      close_as_slim_wall();
    } else {
      cover_as_slim(midline);
    }
    if (use == ShapeUse::wall) found_.outline = edges_;
    if (use == ShapeUse::door && !(midline.empty() && fills_its_cells())) note_squeezes();
    if (midline.empty() && found_.cells.size() == 1) note_if_off_centre(found_.cells[0], found_.middle);
    return std::move(found_);
  }

 private:
  // The part of a line that is in one cell.
  struct Run {
    double length = 0;
    Point through{};
  };

  [[nodiscard]] bool is_covered(Pos at) const { return std::ranges::binary_search(found_.cells, at); }

  [[nodiscard]] bool fills_its_cells() const {
    const auto is_whole = [](double number) { return std::abs(std::remainder(number, 1)) < 1e-6; };
    return std::ranges::all_of(edges_,
                               [&](const Segment& edge) { return is_whole(edge.from.x) && is_whole(edge.from.y); });
  }

  void note_squeezes() {
    sort_once_each(found_.cells);
    finder_.count_work(static_cast<double>(found_.cells.size()));
    for (const Pos at : found_.cells) {
      for (int side = 0; side < 4; ++side) {
        const ClosedStep step{beside(at, side), beside(at, (side + 1) % 4)};
        if (!is_covered(step.first) && !is_covered(step.second)) found_.squeezes.push_back(step);
      }
    }
  }

  void note_if_off_centre(Pos at, Point lies_at) {
    if (!holds(shape_, centre_of(at))) found_.off_centre.emplace(at, lies_at);
  }

  void cover_centre() {
    if (const Pos at = cell_under(found_.middle); window_.contains(at)) found_.cells.push_back(at);
  }

  void cover_held_centres() {
    const CellRange near = window_.held_by(grown(bounds_of(edges_), 0.5));
    finder_.count_work(static_cast<double>(near.size()) * (1 + static_cast<double>(shape_.corners.size()) / 16));
    near.for_each([&](Pos at) {
      if (holds(shape_, centre_of(at))) found_.cells.push_back(at);
    });
  }

  // A shape may be wide as a whole and yet have thin parts, as an L or the tip of an ellipse is, which must not leak.
  void cover_as_area(ShapeUse use) {
    cover_held_centres();
    const Box bounds = bounds_of(edges_);
    const bool may_leak = shape_.kind != Shape::Kind::rectangle && std::max(bounds.width, bounds.height) > 1 + hair;
    if (may_leak && use != ShapeUse::other) close_steps_across_thin_parts();
    if (found_.cells.empty() && found_.steps.empty()) cover_centre();
    if (use != ShapeUse::door) return;
    for (const ClosedStep& step : std::exchange(found_.steps, {})) found_.cells.push_back(step.second);
  }

  void cover_as_slim(const std::vector<Segment>& midline) {
    std::map<Pos, Run> runs;
    for (const Segment& part : midline) add_runs(part, runs);
    const bool has_a_body = std::ranges::any_of(runs, [](const auto& run) { return run.second.length >= 0.5; });
    for (const auto& [at, run] : runs) {
      found_.cells.push_back(at);
      note_if_off_centre(at, run.through);
      if (has_a_body && run.length < 0.5) found_.tips.push_back(at);
    }
    if (runs.empty()) cover_centre();
    if (runs.empty() && !found_.cells.empty()) note_if_off_centre(found_.cells[0], found_.middle);
  }

  void close_steps_across_thin_parts() {
    found_.steps = steps_where([&](const ClosedStep& step, const Segment& line, const Segment& edge) {
      const bool passes_a_corner =
          is_covered({step.first.row, step.second.col}) || is_covered({step.second.row, step.first.col});
      return !passes_a_corner && cross({line.from + nudge, line.to + nudge}, edge);
    });
  }

  void close_as_slim_wall() {
    const std::vector<Pos> on_outline = centres_on_outline();
    if (has_area(shape_)) {
      cover_held_centres();
    } else {
      found_.cells = on_outline;
    }
    // A centre on the right or lower edge is outside, and so is a step from it that only grazes the shape.
    found_.steps = steps_where([&](const ClosedStep& step, const Segment& line, const Segment& edge) {
      const bool grazes =
          std::ranges::binary_search(on_outline, step.first) || std::ranges::binary_search(on_outline, step.second);
      return grazes ? cross({line.from + nudge, line.to + nudge}, edge) : meet(line, edge);
    });
    for (const Pos at : found_.cells) {
      for (int direction = 0; direction < 8; ++direction) found_.steps.push_back({at, beside(at, direction)});
    }
  }

  std::vector<Pos> centres_on_outline() {
    std::vector<Pos> cells;
    for_each_cell_near_an_edge([&](Pos at, const Segment& edge) {
      if (lies_on(centre_of(at), edge)) cells.push_back(at);
    });
    sort_once_each(cells);
    return cells;
  }

  // Tries the steps between cells that are not covered.
  template <class Test>
  std::vector<ClosedStep> steps_where(const Test& is_blocked) {
    std::vector<ClosedStep> steps;
    for_each_cell_near_an_edge([&](Pos at, const Segment& edge) {
      for (const Pos way : forward_steps) {
        const ClosedStep step{at, {at.row + way.row, at.col + way.col}};
        if (!window_.contains(step.second) || is_covered(step.first) || is_covered(step.second)) continue;
        if (is_blocked(step, Segment{centre_of(step.first), centre_of(step.second)}, edge)) steps.push_back(step);
      }
    });
    return steps;
  }

  // Each cell whose centre is within a step of an edge, and a few more.
  template <class Visit>
  void for_each_cell_near_an_edge(const Visit& visit) {
    constexpr double reach = 1.25;
    for (const Segment& edge : edges_) {
      const Box bounds = grown(bounds_of({edge}), reach);
      const CellRange near = window_.held_by(bounds);
      for (Index row = near.first.row; row < near.end.row; ++row) {
        const double y = centre_of({row, 0}).y;
        const auto [enter, leave] = part_inside(edge, {bounds.x, y - reach, bounds.width, 2 * reach});
        const CellRange in_row = CellRange{{row, near.first.col}, {row + 1, near.end.col}}.held_by(
            grown(bounds_of({{edge.at(enter), edge.at(leave)}}), reach));
        finder_.count_work(static_cast<double>(1 + in_row.size()));
        in_row.for_each([&](Pos at) { visit(at, edge); });
      }
    }
  }

  // Cuts the line at each border, and adds the length of each piece to its cell.
  void add_runs(const Segment& whole, std::map<Pos, Run>& runs) {
    const Point low = centre_of(window_.first), high = centre_of(window_.end);
    const auto [enter, leave] = part_inside(whole, {low.x - 1, low.y - 1, high.x - low.x + 1, high.y - low.y + 1});
    if (enter >= leave) return;
    const Segment line{whole.at(enter), whole.at(leave)};
    std::vector<double> cuts{0, 1};
    for (const auto axis : {&Point::x, &Point::y}) {
      const double from = line.from.*axis, to = line.to.*axis;
      finder_.count_work(std::abs(to - from));
      for (auto border = std::llround(std::ceil(std::min(from, to))); static_cast<double>(border) < std::max(from, to);
           ++border) {
        cuts.push_back((static_cast<double>(border) - from) / (to - from));
      }
    }
    std::ranges::sort(cuts);
    const double length = std::hypot(line.to.x - line.from.x, line.to.y - line.from.y);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      const Point middle = line.at((cuts[i - 1] + cuts[i]) / 2);
      const Pos at = cell_under(middle);
      const double run = (cuts[i] - cuts[i - 1]) * length;
      if (run > 1e-6 && window_.contains(at)) runs.try_emplace(at, Run{0, middle}).first->second.length += run;
    }
  }

  Shape shape_;
  std::vector<Segment> edges_;
  CellRange window_;
  FootprintFinder& finder_;
  Footprint found_;
};

}  // namespace

Point centre_of(Pos at) { return {static_cast<double>(at.col) + 0.5, static_cast<double>(at.row) + 0.5}; }

Pos cell_under(Point point) {
  constexpr Index far = Index{1} << 40;
  return {whole_within(std::floor(point.y + hair), -far, far), whole_within(std::floor(point.x + hair), -far, far)};
}

CellRange CellRange::held_by(const Box& box) const {
  const auto row = [&](double y) { return whole_within(std::ceil(y - 0.5 - hair), first.row, end.row); };
  const auto col = [&](double x) { return whole_within(std::ceil(x - 0.5 - hair), first.col, end.col); };
  return {{row(box.y), col(box.x)}, {row(box.y + box.height), col(box.x + box.width)}};
}

Pos Footprint::anchor() const {
  return std::ranges::binary_search(cells, cell_under(middle)) ? cell_under(middle) : cells.front();
}

Footprint Footprint::moved(Pos by) const {
  Footprint copy = *this;
  const auto move = [&](Pos& at) { at = {at.row + by.row, at.col + by.col}; };
  for (std::vector<Pos>* some : {&copy.cells, &copy.tips}) std::ranges::for_each(*some, move);
  for (std::vector<ClosedStep>* some : {&copy.steps, &copy.squeezes}) {
    for (ClosedStep& step : *some) {
      move(step.first);
      move(step.second);
    }
  }
  const Point shift = centre_of(by) - centre_of({0, 0});
  copy.middle = middle + shift;
  for (Segment& edge : copy.outline) edge = {edge.from + shift, edge.to + shift};
  copy.off_centre.clear();
  for (const auto& [at, point] : off_centre) copy.off_centre[{at.row + by.row, at.col + by.col}] = point + shift;
  return copy;
}

Footprint FootprintFinder::find(std::span<const Shape> shapes, const Transform& to_cells, ShapeUse use,
                                const CellRange& window) {
  Footprint all;
  for (const Shape& shape : shapes) {
    const Shape placed{shape.kind, shape.box, shape.corners, to_cells.after(shape.placement)};
    const Footprint one = ShapeOnGrid(placed, window, *this).find(use);
    std::ranges::copy(one.cells, std::back_inserter(all.cells));
    std::ranges::copy(one.steps, std::back_inserter(all.steps));
    all.off_centre.insert(one.off_centre.begin(), one.off_centre.end());
    std::ranges::copy(one.tips, std::back_inserter(all.tips));
    std::ranges::copy(one.outline, std::back_inserter(all.outline));
    std::ranges::copy(one.squeezes, std::back_inserter(all.squeezes));
    if (&shape == shapes.data()) all.middle = one.middle;
  }
  sort_once_each(all.cells);
  sort_once_each(all.steps);
  sort_once_each(all.tips);
  return all;
}

void FootprintFinder::count_work(double cells) {
  work_ += cells;
  if (work_ > 1 << 26) throw TooLarge();
}

}  // namespace gridreach::detail
