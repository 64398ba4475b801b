// Which maps make one world, and where each lies in it.
#pragma once

#include <vector>

#include "formats/world/atlas.hpp"

namespace gridreach::detail {

struct World {
  struct Part {
    Chart* chart;
    Pos at;
  };
  /// First the maps that the file itself positions. Then the maps that are reached only by links, each below the
  /// previous one.
  std::vector<Part> parts;
  std::size_t positioned_count = 0;
  Pos shape{};
  std::string name{};  ///< empty if the world is the whole file
};

/// Returns the worlds of the atlas's first file. There is only one, unless an LDtk project has levels that neither
/// touch nor are linked. Throws InputError.
std::vector<World> find_worlds(Atlas& atlas);

/// Says how the editor counts the cells of a single map, if it does not count them as answers do. Otherwise it is
/// empty.
std::string words_for_editors_cells(const World& world);

}  // namespace gridreach::detail
