// Every kind of file as a scene.
#pragma once

#include <span>

#include "formats/raster.hpp"
#include "formats/scene/scene.hpp"
#include "formats/text.hpp"

namespace gridreach::detail {

/// Tiled's or LDtk's, by its first characters.
bool looks_like_editor_file(std::string_view text);
Scene read_editor_file(const Input& input, const std::string& text);

/// A thing for each distinct character. Cells past the end of a short line have none.
Scene scene_of_characters(std::span<const Line> lines);

/// A thing for each distinct value; void cells have none. With `colours` the samples are 0xRRGGBB.
Scene scene_of_raster(const Input& input, Raster& raster, bool colours);

/// A legend to start from, as TOML.
std::string draft_legend(const Scene& scene);

/// The sets of levels that each make one map: all placed levels of a world at one depth, and each other level alone.
struct LevelGroup {
  std::string name;  ///< empty if it is all that the file holds
  std::vector<Index> levels;
};
/// `wanted` names a level or a world, or is empty for all. With `each_level`, no levels are joined.
std::vector<LevelGroup> group_levels(const Input& input, const Scene& scene, const std::string& wanted,
                                     bool each_level);

}  // namespace gridreach::detail
