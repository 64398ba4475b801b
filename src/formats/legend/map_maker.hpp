// Puts what a legend made of a scene on a map.
#pragma once

#include <set>

#include "base/bit_grid.hpp"
#include "formats/legend/scene_grid.hpp"

namespace gridreach::detail {

/// A link as its thing gives it. An Atlas finds its far end, from whichever of the members for that is set.
struct LinkOut {
  const ReadThing* thing;
  std::vector<Pos> cells;  ///< none if it lies off the map
  Link link;               ///< but for its ends
  const Destination* destination = nullptr;
  const ReadThing* target = nullptr;  ///< an object of the same file
  std::optional<Pos> end{};           ///< on the same sheet
  std::string missing_end{};          ///< what it leads to, and why that is not there
  bool is_cut = false;                ///< that missing end is in a level that was not asked for
};

/// Some levels as one map, with void between them and as yet no link. It may become a part of a world.
struct Sheet {
  SceneGrid grid;
  Map map;
  BitGrid empty{};  ///< the cells on which nothing lies
  std::vector<Segment> thin_walls{};
  std::vector<LinkOut> links{};
  Texts faults{};       ///< what cannot be put on it
  Texts unreachable{};  ///< the marks that lie on closed cells

  /// The one cell that stands for an object; nothing if it is not on this sheet.
  [[nodiscard]] std::optional<Pos> cell_of(const ReadThing& object) const;
  /// Where a thin wall parts a mark from the centre of its cell, moves it to the nearest cell on its own side. Returns
  /// false if there is none.
  bool keep_to_own_side(Footprint& footprint) const;
};

Sheet make_sheet(const Interpreter& read, std::span<const Index> levels);

}  // namespace gridreach::detail
