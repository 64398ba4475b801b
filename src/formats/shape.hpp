// The shapes that a level editor draws. They are in the scene's units, which are pixels, with y pointing down.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gridreach/map.hpp"

namespace gridreach::detail {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }

struct Box {
  double x = 0, y = 0, width = 0, height = 0;
};

/// An affine transform: it moves, rotates, flips and scales points.
struct Transform {
  Point origin{};
  Point x_axis{1, 0}, y_axis{0, 1};

  [[nodiscard]] Point operator()(Point point) const { return origin + x_axis * point.x + y_axis * point.y; }
  /// The transform that applies `inner` first, and then this one.
  [[nodiscard]] Transform after(const Transform& inner) const {
    const Transform unmoved{{}, x_axis, y_axis};
    return {(*this)(inner.origin), unmoved(inner.x_axis), unmoved(inner.y_axis)};
  }
  static Transform stretch(double across, double down) { return {{}, {across, 0}, {0, down}}; }
};

struct Shape {
  enum class Kind : std::uint8_t { rectangle, ellipse, capsule, polygon, polyline };
  Kind kind = Kind::rectangle;
  Box box{};                     ///< for a rectangle, ellipse or capsule; a point is a rectangle of size 0
  std::vector<Point> corners{};  ///< for a polygon or polyline
  Transform placement{};         ///< transforms `box` and `corners` to scene coordinates
};

}  // namespace gridreach::detail
