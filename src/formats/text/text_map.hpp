// Maps drawn in characters.
#pragma once

#include <span>
#include <string_view>

#include "formats/raster.hpp"
#include "formats/scene.hpp"
#include "formats/source.hpp"

namespace gridreach::detail {

/// Applies a character's default meaning to a cell, which must be floor. Returns false if the character has no meaning.
bool place_symbol(Map& map, Pos at, std::string_view character);

/// Makes one thing for each distinct character. Cells past the end of a short line have no thing, or are spaces if
/// `ends_in_spaces` is set.
Scene scene_of_characters(std::span<const Line> lines, bool ends_in_spaces = false);

Map read_text_map(const Source& source);
/// Characters that no rule names keep their usual meanings.
Scene read_text_scene(const Source& source, Shade shade);

}  // namespace gridreach::detail
