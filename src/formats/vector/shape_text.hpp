// Points and lines as well-known text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "gridreach/map.hpp"

namespace gridreach::detail {

using Polyline = std::vector<Point>;

struct SimpleShape {
  bool is_line = false;  ///< or else it is points
  bool is_multi = false;
  std::vector<Polyline> parts{};
};

/// Returns whether the text begins as a shape does.
bool looks_like_shape(std::string_view text);
/// Reads a POINT, LINESTRING, MULTIPOINT or MULTILINESTRING, and drops any height. Returns nothing for any other text.
std::optional<SimpleShape> parse_simple_shape(std::string_view text);
/// For lines. It is empty if there is no part.
std::string to_text(const SimpleShape& lines);

}  // namespace gridreach::detail
