// Draws the symbols of a PNG picture: the map's marks and the answer's pins.
#pragma once

#include "report/picture/canvas.hpp"

namespace gridreach::detail {

inline constexpr Colour paper = 0xFFFFFF;

/// Each is `size` pixels across, centred on `at`.
void draw_glyph(Canvas& canvas, const Glyph& glyph, Point at, double size);
void draw_pin(Canvas& canvas, const Pin& pin, Point at, double size);

/// A badge of this size is drawn on its cell if the cell is large enough. Otherwise the cell is circled, and a line
/// connects it to the badge.
void draw_pins(Canvas& canvas, const std::vector<Pin>& pins, const std::vector<Point>& spots, double cell, double size,
               Point far_corner);

}  // namespace gridreach::detail
