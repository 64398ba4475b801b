// The things that a legend itself puts on a map, with [[place]].
#pragma once

#include "formats/input.hpp"
#include "formats/legend/legend.hpp"
#include "formats/scene.hpp"

namespace gridreach::detail {

/// Adds an object to the scene for each cell of each place that is on it. A place that names no map is on the first
/// file that is read. Throws InputError if that file has several levels, or if a place's map is nearly a name of this
/// file's.
Scene with_places(Scene scene, const Input& input, const Legend& legend, bool is_first_file);

}  // namespace gridreach::detail
