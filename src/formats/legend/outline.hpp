// Plane geometry of shapes, in the coordinates that their `placement` transform gives.
#pragma once

#include <vector>

#include "formats/shape.hpp"

namespace gridreach::detail {

struct Segment {
  Point from, to;
  [[nodiscard]] Point at(double share) const { return from + (to - from) * share; }
};

/// Distances smaller than this are treated as rounding error.
inline constexpr double geometry_epsilon = 1e-9;
/// Adding this to a point on an edge moves it into the shape to its right or below it, despite any rounding error.
inline constexpr Point nudge{1e-8, 2e-8};

/// Curves are approximated by many short edges.
std::vector<Segment> edges_of(const Shape& shape);
Box bounds_of(const std::vector<Segment>& edges);
Point middle_of(const Shape& shape);

/// The line along the middle of a shape that is at least 1 long and less than 1 wide, or a polyline's own edges.
/// Empty for any other shape.
std::vector<Segment> midline_if_thin(const Shape& shape);
bool has_area(const Shape& shape);

/// A point on an edge belongs to the shape to its right or below it.
bool holds(const Shape& shape, Point point);
bool lies_on(Point point, const Segment& segment);
/// Whether the segments cross properly: the ends of each lie on opposite sides of the other.
bool cross(const Segment& a, const Segment& b);
/// Whether the segments cross or touch.
bool meet(const Segment& a, const Segment& b);

}  // namespace gridreach::detail
