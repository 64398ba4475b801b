// The internal storage of a Map: bit planes for its cells.
#pragma once

#include <array>

#include "base/bit_grid.hpp"
#include "gridreach/map.hpp"
#include "map/classes.hpp"
#include "map/costs.hpp"
#include "map/directions.hpp"

namespace gridreach::detail {

/// Throws unless a map can have this shape.
void require_shape(Index rows, Index cols);

/// The sides that a cell can be entered by, and left by.
struct CellSides {
  Sides enter, exit;
};
inline constexpr CellSides floor_sides{all_sides, all_sides};

struct Terrain {
  BitGrid open;
  BitGrid voids;  ///< absent if no cell is void; never set where `open` is
  /// By Direction. Absent while every open cell is floor; never set where `open` is not.
  std::array<BitGrid, 4> enter, exit;
  /// Null if the map has none. Copies share them, so they are changed only through edit_costs().
  std::shared_ptr<CostGrid> costs{};
  std::shared_ptr<const ClassGrid> classes{};  ///< null if the map has none
  /// The open cells that became walls because of the radius; absent without a radius.
  BitGrid margin{};
  BitGrid ice{};  ///< absent if no cell was made ice; its bits mean nothing where `open` is not set

  /// Calls `change` with each plane in which a floor cell has its bit set.
  template <class Change>
  void for_each_open_plane(const Change& change) {
    change(open);
    for (int side = 0; has_sides() && side < 4; ++side) {
      change(enter[side]);
      change(exit[side]);
    }
  }
  CostGrid& edit_costs() {
    if (costs == nullptr) costs = std::make_shared<CostGrid>(CostGrid::plain(rows(), cols()));
    if (costs.use_count() > 1) costs = std::make_shared<CostGrid>(*costs);
    return *costs;
  }

  [[nodiscard]] Index rows() const { return open.rows(); }
  [[nodiscard]] Index cols() const { return open.cols(); }
  [[nodiscard]] bool has_sides() const { return static_cast<bool>(enter[0]); }
  [[nodiscard]] bool contains(Pos at) const { return at.row >= 0 && at.row < rows() && at.col >= 0 && at.col < cols(); }
  [[nodiscard]] bool is_open(Pos at) const { return contains(at) && open.test(at); }
  [[nodiscard]] bool is_ice(Pos at) const { return ice && ice.test(at) && open.test(at); }
  [[nodiscard]] bool is_void(Pos at) const { return voids && voids.test(at); }
  /// A new plane of the cells that are neither open nor void.
  [[nodiscard]] BitGrid walls() const {
    BitGrid plane(rows(), cols(), true);
    plane.remove(open);
    if (voids) plane.remove(voids);
    return plane;
  }
  [[nodiscard]] Sides enter_sides(Pos at) const { return sides_in(enter, at); }
  [[nodiscard]] Sides exit_sides(Pos at) const { return sides_in(exit, at); }
  [[nodiscard]] CellSides sides(Pos at) const { return {enter_sides(at), exit_sides(at)}; }

 private:
  [[nodiscard]] Sides sides_in(const std::array<BitGrid, 4>& planes, Pos at) const {
    if (!has_sides()) return open.test(at) ? all_sides : 0;
    unsigned found = 0;
    for (int side = 0; side < 4; ++side) found |= static_cast<unsigned>(planes[side].test(at)) << side;
    return static_cast<Sides>(found);
  }
};

struct MapAccess {
  static const Terrain& terrain(const Map& map) { return *map.terrain_; }
  static Terrain& edit_terrain(Map& map);
  static const Marks& marks(const Map& map);
  static Marks& edit_marks(Map& map);
  static const Origin& origin(const Map& map);
  static Origin& edit_origin(Map& map);
  static Map from(Terrain terrain) { return Map(std::make_shared<Terrain>(std::move(terrain))); }
};

inline const Terrain& terrain_of(const Map& map) { return MapAccess::terrain(map); }

}  // namespace gridreach::detail
