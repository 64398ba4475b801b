// The things that a legend itself puts on a map, with [[place]].
#pragma once

#include "formats/input.hpp"
#include "formats/legend/legend.hpp"
#include "formats/scene.hpp"

namespace gridreach::detail {

/// Adds an object to the scene for each cell of each place that is on it. A place that names no map is on the first
/// file that is read. Throws InputError if that file has several levels.
Scene with_places(Scene scene, const Input& input, const Legend& legend, bool is_first_file);

/// Is this the name of one of the scene's levels, or of its file?
bool has_map_called(const Scene& scene, const Input& input, const std::string& name);

/// For a place whose map is not among those that were read. Returns why that is a fault, unless it may be another map
/// of the same game.
std::optional<std::string> fault_of_absent_map(const LegendPlace& place, const Scene& first, const Input& input);

}  // namespace gridreach::detail
