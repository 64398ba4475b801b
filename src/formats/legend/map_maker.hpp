// Builds a map from a scene after a legend has been applied to it.
#pragma once

#include <set>

#include "base/bit_grid.hpp"
#include "formats/legend/scene_grid.hpp"

namespace gridreach::detail {

/// A link whose destination is not resolved yet. An Atlas finds the destination from whichever of `destination`,
/// `target` and `end` is set.
struct LinkOut {
  const ReadThing* thing;
  std::vector<Pos> cells;  ///< none if it lies off the map
  Link link;               ///< its two ends are not set
  const Destination* destination = nullptr;
  const ReadThing* target = nullptr;  ///< an object of the same file
  std::optional<Pos> end{};           ///< on the same sheet
  std::string missing_end{};          ///< describes a missing destination, and why it is missing
  bool is_cut = false;                ///< the missing destination is in a level that was not requested
};

/// Some levels combined into one map, with void between them. Its links are not added yet. It may become a part of a
/// world.
struct Sheet {
  SceneGrid grid;
  Map map;
  BitGrid empty{};  ///< the cells that no thing covers
  std::vector<Segment> thin_walls{};
  std::vector<LinkOut> links{};
  Texts faults{};       ///< errors for things that cannot be put on the map
  Texts unreachable{};  ///< the marks that lie on closed cells

  /// The single cell that represents an object, or nothing if the object is not on this sheet.
  [[nodiscard]] std::optional<Pos> cell_of(const ReadThing& object) const;
  /// If a thin wall separates a mark from the centre of its cell, moves the mark to the nearest cell on its own side of
  /// the wall. Returns false if there is no such cell.
  bool keep_to_own_side(Footprint& footprint) const;
};

Sheet make_sheet(const Interpreter& read, std::span<const Index> levels);

}  // namespace gridreach::detail
