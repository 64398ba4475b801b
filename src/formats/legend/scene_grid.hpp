// The grid of cells that covers some levels of a scene.
#pragma once

#include <map>
#include <span>

#include "formats/legend/footprint.hpp"
#include "formats/legend/interpreter.hpp"

namespace gridreach::detail {

/// The cell size is that of the finest layer on which a rule matched. If that layer is offset from the grid by a
/// fraction of a cell, its whole level is snapped to the grid. So an object that is on a tile in the editor is on the
/// same tile here.
class SceneGrid {
 public:
  /// Throws InputError if there would be too many cells.
  SceneGrid(const Interpreter& read, std::span<const Index> levels);

  [[nodiscard]] const CellRange& all() const { return all_; }
  [[nodiscard]] bool has_level(Index level) const { return offsets_.contains(level); }
  [[nodiscard]] CellRange cells_of_level(Index level) const;
  /// The same, but with the cells that a single level has grown by.
  [[nodiscard]] CellRange cells_within(Index level) const {
    return offsets_.size() == 1 ? all_ : cells_of_level(level);
  }
  /// For an infinite map, the bounding box of its tiles and objects. Otherwise, all the cells.
  [[nodiscard]] CellRange drawn_cells() const;
  /// The cell that the editor counts as 0,0 of a level. It may be off the map.
  [[nodiscard]] Pos origin_of_level(Index level) const;
  /// The cell at this row and column of a level, as its editor counts them. Returns nothing if that is outside the
  /// level.
  [[nodiscard]] std::optional<Pos> cell_in_level(Index level, Pos at) const;
  /// The same for a point, in the editor's pixels.
  [[nodiscard]] std::optional<Pos> cell_at_pixel(Index level, Point pixel) const;
  /// In the scene's units: the top left of the cell 0,0, and a cell's size.
  [[nodiscard]] Point corner() const { return corner_; }
  [[nodiscard]] Point cell() const { return cell_; }
  /// The transform from scene units to cells, for things in the layer that has this corner.
  [[nodiscard]] Transform to_cells(Index level, Point layer_corner) const;
  /// An object's shapes, and the transform from their units to cells.
  [[nodiscard]] std::pair<std::vector<Shape>, Transform> shapes_of(const ReadThing& object) const;
  /// The box of one tile of a patch, in cells. `corner` is the patch's corner plus any offset of the tile.
  [[nodiscard]] static Box box_of_tile(const Transform& to_cells, const GridLayer& layer, Point corner, Pos in_patch);

 private:
  [[nodiscard]] Point off_grid(Index level, Point point) const;
  void choose_cell();
  void find_offsets();
  [[nodiscard]] Box box_of_level(Index level) const;
  [[nodiscard]] CellRange bounding_box_of_things(bool with_all_tiles) const;
  void refuse_closed_gaps() const;

  const Interpreter& read_;
  const Scene& scene_;
  Point corner_, cell_;
  std::map<Index, Point> offsets_;  // for each level, its offset from the grid in cells
  CellRange all_;
};

/// Whether two maps share a side or overlap on the grid, although there is a gap between them in the editor.
bool is_gap_closed(const CellRange& one, const CellRange& other, const Box& one_in_editor, const Box& other_in_editor);

}  // namespace gridreach::detail
