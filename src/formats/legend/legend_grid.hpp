// The grid of a scene that has only nodes, and no tile layer.
#pragma once

#include "formats/input.hpp"
#include "formats/legend/legend.hpp"
#include "formats/scene.hpp"

namespace gridreach::detail {

/// Gives such a scene cells of the legend's size. They lie so that most of its objects are in the middle of a cell.
/// Throws InputError if the legend gives no size, or one that differs from the tiles of another scene.
Scene with_grid(Scene scene, const Input& input, const Legend& legend);

}  // namespace gridreach::detail
