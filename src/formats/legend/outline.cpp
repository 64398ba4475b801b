#include "formats/legend/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridreach::detail {
namespace {

double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
double wedge(Point a, Point b) { return a.x * b.y - a.y * b.x; }
double length_of(const Segment& segment) {
  return std::hypot(segment.to.x - segment.from.x, segment.to.y - segment.from.y);
}

// The horizontal and vertical radii of the rounded corners of the shape's box.
Point corner_radii(const Shape& shape) {
  const Point half{shape.box.width / 2, shape.box.height / 2};
  if (shape.kind == Shape::Kind::ellipse) return half;
  const double radius = shape.kind == Shape::Kind::capsule ? std::min(half.x, half.y) : 0;
  return {radius, radius};
}

std::vector<Point> rounded_box(const Shape& shape) {
  const Box& box = shape.box;
  const Point radii = corner_radii(shape);
  const int parts = shape.kind == Shape::Kind::rectangle ? 0 : 8;
  std::vector<Point> corners;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Point pivot{quarter % 3 == 0 ? box.x + box.width - radii.x : box.x + radii.x,
                      quarter < 2 ? box.y + box.height - radii.y : box.y + radii.y};
    for (int part = 0; part <= parts; ++part) {
      const double angle = (quarter + part / 8.0) * std::numbers::pi / 2;
      corners.push_back(pivot + Point{radii.x * std::cos(angle), radii.y * std::sin(angle)});
    }
  }
  return corners;
}

// The two centre lines of a shape's bounding box, each from one side to the opposite side.
struct Midlines {
  Segment longer, shorter;
  Midlines(const Segment& a, const Segment& b)
      : longer(length_of(a) >= length_of(b) ? a : b), shorter(length_of(a) >= length_of(b) ? b : a) {}
};

Midlines midlines_of(const Box& box, const Transform& placement) {
  const auto at = [&](double across, double down) {
    return placement({box.x + across * box.width, box.y + down * box.height});
  };
  return {{at(0, 0.5), at(1, 0.5)}, {at(0.5, 0), at(0.5, 1)}};
}

// Uses the narrowest bounding box that is parallel to an axis or to one of the polygon's longest edges.
Midlines midlines_of_polygon(std::vector<Segment> edges) {
  constexpr std::size_t most_tries = 16;
  std::ranges::stable_sort(edges, std::greater(), length_of);
  Midlines best = midlines_of(bounds_of(edges), {});
  for (std::size_t i = 0; i < std::min(edges.size(), most_tries) && length_of(edges[i]) > geometry_epsilon; ++i) {
    const Point along = (edges[i].to - edges[i].from) * (1 / length_of(edges[i]));
    const Transform to_horizontal{{}, {along.x, -along.y}, {along.y, along.x}};
    std::vector<Segment> level = edges;
    for (Segment& edge : level) edge = {to_horizontal(edge.from), to_horizontal(edge.to)};
    const Midlines found = midlines_of(bounds_of(level), {{}, along, {-along.y, along.x}});
    if (length_of(found.shorter) < length_of(best.shorter) - geometry_epsilon) best = found;
  }
  return best;
}

Midlines midlines_of(const Shape& shape) {
  return shape.corners.empty() ? midlines_of(shape.box, shape.placement) : midlines_of_polygon(edges_of(shape));
}

bool polygon_holds(const std::vector<Point>& corners, Point point) {
  bool inside = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point a = corners[i];
    const Point b = corners[(i + 1) % corners.size()];
    inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
  }
  return inside;
}

}  // namespace

bool holds(const Shape& shape, Point point) {
  const Transform& placement = shape.placement;
  const Point moved = point - placement.origin + nudge;
  const double scale = wedge(placement.x_axis, placement.y_axis);
  const Point own{wedge(moved, placement.y_axis) / scale, wedge(placement.x_axis, moved) / scale};
  if (!shape.corners.empty()) return shape.kind == Shape::Kind::polygon && polygon_holds(shape.corners, own);

  const Point half{shape.box.width / 2, shape.box.height / 2};
  const Point from_middle{std::abs(own.x - shape.box.x - half.x), std::abs(own.y - shape.box.y - half.y)};
  if (!(from_middle.x < half.x && from_middle.y < half.y)) return false;
  const Point radii = corner_radii(shape);
  const Point into_corner = from_middle - half + radii;
  return into_corner.x <= 0 || into_corner.y <= 0 || std::hypot(into_corner.x / radii.x, into_corner.y / radii.y) < 1;
}

std::vector<Segment> edges_of(const Shape& shape) {
  const std::vector<Point> corners = shape.corners.empty() ? rounded_box(shape) : shape.corners;
  const bool is_open = shape.kind == Shape::Kind::polyline && corners.size() > 1;
  std::vector<Segment> edges(corners.size() - (is_open ? 1 : 0));
  for (std::size_t i = 0; i < edges.size(); ++i) {
    edges[i] = {shape.placement(corners[i]), shape.placement(corners[(i + 1) % corners.size()])};
  }
  return edges;
}

Box bounds_of(const std::vector<Segment>& edges) {
  Point low = edges[0].from, high = low;
  for (const auto& [from, to] : edges) {
    low = {std::min({low.x, from.x, to.x}), std::min({low.y, from.y, to.y})};
    high = {std::max({high.x, from.x, to.x}), std::max({high.y, from.y, to.y})};
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

Point middle_of(const Shape& shape) {
  const Box box = shape.corners.empty() ? shape.box : bounds_of(edges_of({shape.kind, {}, shape.corners}));
  return shape.placement({box.x + box.width / 2, box.y + box.height / 2});
}

std::vector<Segment> midline_if_thin(const Shape& shape) {
  if (shape.kind == Shape::Kind::polyline) return edges_of(shape);
  constexpr double one = 1 - 1e-6;  // editors round the sizes that they store
  const Midlines lines = midlines_of(shape);
  if (length_of(lines.longer) >= one && length_of(lines.shorter) < one) return {lines.longer};
  return {};
}

bool has_area(const Shape& shape) {
  return shape.kind != Shape::Kind::polyline && length_of(midlines_of(shape).shorter) > geometry_epsilon;
}

bool lies_on(Point point, const Segment& segment) {
  const Point along = segment.to - segment.from;
  const double share = std::clamp(
      dot(point - segment.from, along) / std::max(dot(along, along), geometry_epsilon * geometry_epsilon), 0.0, 1.0);
  const Point gap = point - segment.at(share);
  return dot(gap, gap) < geometry_epsilon * geometry_epsilon;
}

bool cross(const Segment& a, const Segment& b) {
  const auto parts = [](const Segment& line, const Segment& other) {
    const Point along = line.to - line.from;
    const double first = wedge(along, other.from - line.from);
    const double second = wedge(along, other.to - line.from);
    const double noise = 1e-3 * geometry_epsilon * length_of(line);
    return std::min(first, second) < -noise && std::max(first, second) > noise;
  };
  return parts(a, b) && parts(b, a);
}

bool meet(const Segment& a, const Segment& b) {
  return cross(a, b) || lies_on(a.from, b) || lies_on(a.to, b) || lies_on(b.from, a) || lies_on(b.to, a);
}

}  // namespace gridreach::detail
