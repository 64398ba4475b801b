// Maps drawn in characters.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "formats/text.hpp"
#include "gridreach/map.hpp"

namespace gridreach::detail {

/// Puts on the map, whose cell there is floor, what a character means by default. False if it means nothing.
bool place_symbol(Map& map, Pos at, std::string_view character);

/// For a legend: sets a cell as its character would by default. One whose sides a rule has narrowed needs no meaning.
std::function<bool(Map&, Pos, bool narrowed)> text_map_defaults(const Input& input, std::span<const Line> lines);

Map read_text_map(const Input& input, std::span<const Line> lines);

}  // namespace gridreach::detail
