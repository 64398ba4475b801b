// Text in DejaVu Sans, which the build takes from the system. It has Latin, Greek and Cyrillic.
#pragma once

#include <functional>
#include <string_view>

#include "gridreach/map.hpp"

namespace gridreach::detail {

/// `size` is the font size (the em), in pixels.
double text_width(std::string_view words, double size);

/// Calls `shade(x, y, share)` for each pixel that the text covers. `left` is the text's left end, at half the height of
/// a capital letter.
void set_text(std::string_view words, Point left, double size, const std::function<void(Index, Index, double)>& shade);

}  // namespace gridreach::detail
