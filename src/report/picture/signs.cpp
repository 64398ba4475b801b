#include "report/picture/signs.hpp"

#include <bit>
#include <numbers>

#include "formats/shape.hpp"
#include "formats/text/text.hpp"
#include "report/picture/badges.hpp"

namespace gridreach::detail {
namespace {

// The font size for a label on a mark of this size.
double label_font_size(std::string_view label, double size) {
  return size * (label.size() > 2 ? 0.32 : (label.size() > 1 ? 0.42 : 0.52));
}

void draw_sides(Canvas& canvas, const Glyph& glyph, Point at, double size) {
  const auto toward = [&](int side, double ahead, double aside) {
    const auto x = static_cast<double>(offsets[side].col);
    const auto y = static_cast<double>(offsets[side].row);
    return Point{at.x + size * (ahead * x - aside * y), at.y + size * (ahead * y + aside * x)};
  };
  for (int side = 0; side < 4; ++side) {
    const bool enters = ((glyph.enter >> side) & 1) != 0;
    const bool exits = ((glyph.exit >> side) & 1) != 0;
    if (glyph.enter == glyph.exit && enters) canvas.stroke(at, toward(side, 0.45, 0), size * 0.1, ink_colour);
    if (glyph.enter == glyph.exit) continue;
    if (!enters && !exits) canvas.stroke(toward(side, 0.45, -0.45), toward(side, 0.45, 0.45), size * 0.05, ink_colour);
    const bool arrow = std::has_single_bit(glyph.exit) ? exits : exits && !enters;
    for (const double aside : {-0.22, 0.0, 0.22}) {
      if (arrow)
        canvas.stroke(toward(side, 0.3, 0), toward(side, aside == 0 ? -0.3 : 0.06, aside), size * 0.055, ink_colour);
    }
  }
}

// Draws only the outline, as a polygon, so that the inside stays visible.
void draw_ring(Canvas& canvas, Point at, double radius, double thickness, Colour colour) {
  constexpr int sides = 20;
  const auto point = [&](int i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    return Point{at.x + radius * std::cos(angle), at.y + radius * std::sin(angle)};
  };
  for (int i = 0; i < sides; ++i) canvas.stroke(point(i), point(i + 1), thickness / 2, colour);
}

void draw_square(Canvas& canvas, Point at, double half, Colour colour) {
  const Index side = std::lround(2 * half);
  canvas.box(std::lround(at.x - half), std::lround(at.y - half), side, side, colour);
}

void draw_moving_glyph(Canvas& canvas, const Glyph& glyph, Point at, double size) {
  const auto line = [&](Point from, Point to, double radius, Colour colour) {
    canvas.stroke(at + from * size, at + to * size, radius * size, colour);
  };
  using enum Glyph::Kind;
  if (glyph.kind == ice) {
    line({-0.36, -0.12}, {-0.12, -0.36}, 0.025, 0x4FB3D9);
    line({-0.3, 0.3}, {0.3, -0.3}, 0.025, 0x4FB3D9);
    line({0.12, 0.36}, {0.36, 0.12}, 0.025, 0x4FB3D9);
  }
  if (glyph.kind == hole) line({}, {}, 0.44, 0x6D7688), line({}, {}, 0.36, ink_colour);
  if (glyph.kind == deadly) {
    draw_square(canvas, at, 0.5 * size, 0xF8CFC4);
    for (const double slope : {-0.24, 0.24}) line({-0.24, -slope}, {0.24, slope}, 0.05, 0xA3200F);
  }
  if (glyph.kind == target) draw_ring(canvas, at, 0.42 * size, 0.1 * size, 0x009E73), line({}, {}, 0.07, 0x009E73);
  if (glyph.kind == plate) {
    line({}, {}, 0.48, ink_colour);
    line({}, {}, 0.44, glyph.colour);
    line({}, {}, 0.27, paper);
    canvas.label(at, glyph.label, label_font_size(glyph.label, size) * 0.8, ink_colour);
  }
  if (glyph.kind == block) {
    draw_square(canvas, at, 0.31 * size, glyph.is_inverse ? 0x9A8478 : ink_colour);
    draw_square(canvas, at, 0.27 * size, glyph.is_inverse ? paper : glyph.colour);
    for (const double slope : {-0.24, 0.24})
      line({-0.24, -slope}, {0.24, slope}, 0.02, glyph.is_inverse ? 0x9A8478 : ink_colour);
  }
}

}  // namespace

void draw_glyph(Canvas& canvas, const Glyph& glyph, Point at, double size) {
  const auto place = [&](double x, double y) { return Point{at.x + x * size, at.y + y * size}; };
  const auto line = [&](Point from, Point to, double radius, Colour colour) {
    canvas.stroke(from, to, radius * size + 1, ink_colour);
    canvas.stroke(from, to, radius * size, colour);
  };
  const auto square = [&](double half, Colour colour) { draw_square(canvas, at, half * size, colour); };
  using enum Glyph::Kind;
  if (glyph.kind >= ice) return draw_moving_glyph(canvas, glyph, at, size);
  if (glyph.kind == sides) draw_sides(canvas, glyph, at, size);
  if (glyph.kind == door) square(0.5, ink_colour), square(0.43, glyph.colour);
  if (glyph.is_inverse) square(0.29, paper);
  if (glyph.kind == key) {
    line(place(0.36, 0), place(0.36, 0.2), 0.04, glyph.colour);
    line(at, place(0.42, 0), 0.055, glyph.colour);
    line(place(-0.14, 0), place(-0.14, 0), 0.31, glyph.colour);
  }
  if (glyph.kind == switch_) {
    line(at, place(0.3, -0.36), 0.05, paper);
    line(place(-0.12, 0.12), place(0.12, 0.12), 0.3, glyph.colour);
    canvas.label(place(0, 0.12), glyph.label, label_font_size(glyph.label, size), ink_colour);
  }
  if (glyph.kind == key || glyph.kind == door) {
    canvas.label(place(glyph.kind == key ? -0.14 : 0, 0), glyph.kind == door ? upper_case(glyph.label) : glyph.label,
                 label_font_size(glyph.label, size), ink_colour);
  }
  if (glyph.kind == link) line(at, at, 0.36, paper), line(at, at, 0.2, paper), line(at, at, 0.05, paper);
  if (glyph.kind == start) line(at, at, 0.3, paper), canvas.stroke(at, at, size * 0.2, path_colour);
  if (glyph.kind == item) line(at, at, 0.26, 0xF0E442), line(place(0, -0.1), place(0, 0.1), 0.02, 0xE69F00);
  if (glyph.kind == goal) {
    line(place(-0.1, -0.18), place(0.18, -0.18), 0.14, 0x009E73);
    canvas.stroke(place(-0.24, -0.36), place(-0.24, 0.38), size * 0.055, ink_colour);
  }
}

void draw_pin(Canvas& canvas, const Pin& pin, Point at, double size) {
  const std::string& label = pin.label;
  if (label.empty())
    return canvas.stroke({at.x + size * 0.4, at.y - size * 0.4}, {at.x + size * 0.4, at.y - size * 0.4}, size * 0.2,
                         alarm_colour);
  canvas.stroke(at, at, size * 0.46, paper);
  canvas.stroke(at, at, size * 0.4, pin.colour);
  canvas.label(at, label, label_font_size(label, size), paper);
}

void draw_pins(Canvas& canvas, const std::vector<Pin>& pins, const std::vector<Point>& spots, double cell, double size,
               Point far_corner) {
  const bool offset_badges = cell < size * 0.9 && !pins.empty() && !pins[0].label.empty();
  std::vector<std::optional<Point>> places(spots.begin(), spots.end());
  if (offset_badges) places = place_badges(spots, size, {0, 0}, far_corner);
  const double radius = std::max(cell * 0.75, size * 0.28);
  for (const bool is_halo : {true, false}) {
    for (std::size_t i = 0; offset_badges && i < pins.size(); ++i) {
      const Colour colour = is_halo ? paper : pins[i].colour;
      const double thickness = size * (is_halo ? 0.14 : 0.07);
      draw_ring(canvas, spots[i], radius, thickness, colour);
      if (!places[i]) continue;
      const Point way{places[i]->x - spots[i].x, places[i]->y - spots[i].y};
      const double start = radius / std::hypot(way.x, way.y);
      canvas.stroke({spots[i].x + way.x * start, spots[i].y + way.y * start}, *places[i], thickness / 2, colour);
    }
  }
  for (std::size_t i = pins.size(); i-- > 0;) {
    if (places[i]) draw_pin(canvas, pins[i], *places[i], size);
  }
}

}  // namespace gridreach::detail
