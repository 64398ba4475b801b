// Which of a scene's levels make one map.
#pragma once

#include <string>
#include <vector>

#include "formats/input.hpp"
#include "formats/scene.hpp"

namespace gridreach::detail {

/// All the levels of a world that have a position and the same depth, or a single level of any other kind.
struct LevelGroup {
  std::string name;  ///< empty if the group is the whole file
  std::vector<Index> levels;
};

/// `wanted` names a level or a world, or is empty for all. With `each_level`, no levels are joined.
std::vector<LevelGroup> group_levels(const Input& input, const Scene& scene, const std::string& wanted,
                                     bool each_level);

}  // namespace gridreach::detail
