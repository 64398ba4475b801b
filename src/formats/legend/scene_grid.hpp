// The cells that are laid over some levels of a scene.
#pragma once

#include <map>
#include <span>

#include "formats/legend/footprint.hpp"
#include "formats/legend/interpreter.hpp"

namespace gridreach::detail {

/// The cells are those of the finest layer on which a rule matched. Where that layer lies a part of a cell off the
/// grid, its whole level is moved onto the grid, so that what stands on a tile in the editor stands on it here.
class SceneGrid {
 public:
  /// Throws InputError if there would be too many cells.
  SceneGrid(const Interpreter& read, std::span<const Index> levels);

  [[nodiscard]] const CellRange& all() const { return all_; }
  [[nodiscard]] bool has_level(Index level) const { return offsets_.contains(level); }
  [[nodiscard]] CellRange cells_of_level(Index level) const;
  /// In a map with no bounds, the box round its tiles and objects; else all the cells.
  [[nodiscard]] CellRange drawn_cells() const;
  /// The cell at this row and column of a level, as its editor counts them; nothing if that is off it.
  [[nodiscard]] std::optional<Pos> cell_in_level(Index level, Pos at) const;
  /// In the scene's units: the top left of the cell 0,0, and a cell's size.
  [[nodiscard]] Point corner() const { return corner_; }
  [[nodiscard]] Point cell() const { return cell_; }
  /// Takes the scene's units to cells, for what lies in the layer whose corner is given.
  [[nodiscard]] Transform to_cells(Index level, Point layer_corner) const;
  /// In cells: the place of one tile of a patch, moved by its own offset.
  [[nodiscard]] static Box box_of_tile(const Transform& to_cells, const GridLayer& layer, Point corner, Pos in_patch);

 private:
  [[nodiscard]] Point off_grid(Index level, Point point) const;
  void choose_cell();
  void find_offsets();
  [[nodiscard]] Box box_of_level(Index level) const;
  [[nodiscard]] CellRange box_round_things(bool only_with_effect) const;
  void refuse_closed_gaps() const;

  const Interpreter& read_;
  const Scene& scene_;
  Point corner_, cell_;
  std::map<Index, Point> offsets_;  // by level: how far it lies off the grid, in cells
  CellRange all_;
};

/// Do two maps share a side, or overlap, on the cells, though there is a gap between them in the editor?
bool is_gap_closed(const CellRange& one, const CellRange& other, const Box& one_in_editor, const Box& other_in_editor);

}  // namespace gridreach::detail
