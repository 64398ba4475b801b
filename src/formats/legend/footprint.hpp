// The cells that a shape covers, and the steps that it closes. Here a cell is 1 x 1, and 0,0 is a cell's top left.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "formats/legend/outline.hpp"
#include "formats/shape.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {

Point centre_of(Pos at);
/// A point on a border is in the cell east or south of it.
Pos cell_under(Point point);

/// Cells from `first` up to but not at `end`.
struct CellRange {
  Pos first, end;

  [[nodiscard]] bool contains(Pos at) const {
    return at.row >= first.row && at.row < end.row && at.col >= first.col && at.col < end.col;
  }
  [[nodiscard]] Index size() const { return (end.row - first.row) * (end.col - first.col); }
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (Index row = first.row; row < end.row; ++row) {
      for (Index col = first.col; col < end.col; ++col) visit(Pos{row, col});
    }
  }
  /// Those of these cells whose centres lie in the box. A box holds its top and left edges, and not the other two.
  [[nodiscard]] CellRange held_by(const Box& box) const;
};

struct Footprint {
  std::vector<Pos> cells;  ///< in scan order
  std::vector<ClosedStep> steps;
  Point middle;  ///< of the first shape
  /// Those of the cells whose centres it does not hold, each with where it lies in that cell.
  std::map<Pos, Point> off_centre{};
  std::vector<Pos> tips{};         ///< those of them that only the last bit of a slim shape enters
  std::vector<Segment> outline{};  ///< if it is a wall
  /// If it is a door that does not fill its cells: the diagonals past their corners.
  std::vector<ClosedStep> squeezes{};

  [[nodiscard]] Footprint moved(Pos by) const;
  /// The one cell that stands for it, as a start or as the end of a link. There must be some cell.
  [[nodiscard]] Pos anchor() const;
};

/// Slim shapes cover other cells as walls than as anything else.
enum class ShapeUse : std::uint8_t { wall, door, other };

class FootprintFinder {
 public:
  /// The shapes of one map, together, are too much work.
  struct TooLarge {};

  /// `to_cells` takes the scene's units to cells. Nothing is looked for outside the window. Throws TooLarge.
  Footprint find(std::span<const Shape> shapes, const Transform& to_cells, ShapeUse use, const CellRange& window);
  /// Throws TooLarge.
  void count_work(double cells);

 private:
  double work_ = 0;
};

}  // namespace gridreach::detail
