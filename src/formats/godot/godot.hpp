// Text scenes of Godot 3 and 4, which can only be read with a legend.
#pragma once

#include "formats/raster.hpp"
#include "formats/scene.hpp"
#include "formats/source.hpp"

namespace gridreach::detail {

bool looks_like_godot_scene(const Source& source);
Scene read_godot_scene(const Source& source, Shade shade);
/// Always throws InputError: for an error in the file if there is one, and otherwise because a legend is needed.
Map refuse_godot_scene(const Source& source);

}  // namespace gridreach::detail
