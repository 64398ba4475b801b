// Plane geometry of shapes, in the units that their placement gives.
#pragma once

#include <vector>

#include "formats/shape.hpp"

namespace gridreach::detail {

struct Segment {
  Point from, to;
  [[nodiscard]] Point at(double share) const { return from + (to - from) * share; }
};

/// Distances under this are the noise of arithmetic.
inline constexpr double hair = 1e-9;
/// Added to a point on an edge, it puts the point in the shape on its right or below, whatever the rounding.
inline constexpr Point nudge{1e-8, 2e-8};

/// Curves become many short edges.
std::vector<Segment> edges_of(const Shape& shape);
Box bounds_of(const std::vector<Segment>& edges);
Point middle_of(const Shape& shape);

/// The line along the middle of a shape that is at least 1 long and less than 1 wide, or a polyline's own edges.
/// Empty for any other shape.
std::vector<Segment> midline_if_slim(const Shape& shape);
bool has_area(const Shape& shape);

/// A point on an edge is held by the shape on its right or below.
bool holds(const Shape& shape, Point point);
bool lies_on(Point point, const Segment& segment);
/// Each has the other's ends on opposite sides.
bool cross(const Segment& a, const Segment& b);
/// They cross or touch.
bool meet(const Segment& a, const Segment& b);

}  // namespace gridreach::detail
