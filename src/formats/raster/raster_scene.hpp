// A raster as a scene, for a legend.
#pragma once

#include "formats/input.hpp"
#include "formats/raster.hpp"
#include "formats/scene.hpp"

namespace gridreach::detail {

/// Makes one thing for each distinct value. Void cells have no thing. `shade` is the one that the raster was opened
/// with.
Scene scene_of_raster(const Input& input, Raster& raster, Shade shade);

}  // namespace gridreach::detail
