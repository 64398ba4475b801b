// Lengths on a map, as answers give them and as options take them. They are in metres on a Globe, in the map's own unit
// on any other georeferenced map, and else in cells.
#pragma once

#include <optional>
#include <span>
#include <string>
#include "base/named.hpp"
#include "map/globe.hpp"
#include "map/moves.hpp"

namespace gridreach::detail {

/// The width and height of a cell.
struct CellSize {
  double width = 1, height = 1;
};

class GroundLength {
 public:
  explicit GroundLength(const std::optional<Georeference>& georeference);

  [[nodiscard]] bool is_on_globe() const { return globe_.has_value(); }
  /// "m", "ft", "degrees", "map units" or "cells".
  [[nodiscard]] const std::string& unit() const { return unit_; }

  [[nodiscard]] double between(GridPoint from, GridPoint to) const;
  /// Between the centres of a path's cells. A step across a wrapped edge is as long as any other.
  [[nodiscard]] double along(std::span<const Pos> path, Neighbourhood neighbourhood) const;
  /// The size of the cells in the middle row of a map of this shape.
  [[nodiscard]] CellSize cell_size(Pos shape) const;

 private:
  Georeference grid_;  // only the transform
  std::optional<Globe> globe_;
  std::string unit_;
};

inline GridPoint grid_point(Pos at) { return {static_cast<double>(at.row), static_cast<double>(at.col)}; }

inline constexpr WordTable<Per, 3> per_words{{{"m", Per::m}, {"unit", Per::unit}, {"cell", Per::cell}}};

/// What the costs of a georeferenced map are per.
Per per_of(const Georeference& georeference);
/// Records the user's choice, if there is one. Throws UsageError if the map cannot be measured so.
void set_per(std::optional<Georeference>& georeference, std::optional<Per> per, const std::string& about);

}  // namespace gridreach::detail
