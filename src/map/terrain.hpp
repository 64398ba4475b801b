// The inside of a Map: bit planes for its cells, and the rule for a single step.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "gridreach/map.hpp"
#include "map/bit_grid.hpp"

namespace gridreach::detail {

/// Directions number as the bits of Sides do; 4 to 7 are the diagonals.
enum Direction : std::uint8_t { kNorth, kEast, kSouth, kWest };
inline constexpr std::array<Pos, 8> offsets{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};
constexpr int opposite(int direction) { return direction ^ 2; }
constexpr Pos beside(Pos at, int direction) {
  return {at.row + offsets[direction].row, at.col + offsets[direction].col};
}

/// Throws unless a map can have this shape.
void require_shape(Index rows, Index cols);
/// Throws UsageError unless it is 4 or 8.
void require_connectivity(int connectivity);

struct Terrain {
  BitGrid open;
  BitGrid voids;  ///< absent if no cell is void; never set where `open` is
  /// By Direction. Absent while every open cell is floor; never set where `open` is not.
  std::array<BitGrid, 4> enter, exit;

  [[nodiscard]] Index rows() const { return open.rows(); }
  [[nodiscard]] Index cols() const { return open.cols(); }
  [[nodiscard]] bool has_sides() const { return static_cast<bool>(enter[0]); }
  [[nodiscard]] bool contains(Pos at) const { return at.row >= 0 && at.row < rows() && at.col >= 0 && at.col < cols(); }
  [[nodiscard]] bool is_open(Pos at) const { return contains(at) && open.test(at); }
  [[nodiscard]] bool is_void(Pos at) const { return voids && voids.test(at); }
  /// A new plane of the cells that are neither open nor void.
  [[nodiscard]] BitGrid walls() const {
    BitGrid plane(rows(), cols(), true);
    plane.remove(open);
    if (voids) plane.remove(voids);
    return plane;
  }
  [[nodiscard]] Sides enter_sides(Pos at) const { return sides(enter, at); }
  [[nodiscard]] Sides exit_sides(Pos at) const { return sides(exit, at); }

  /// Can one step go in this direction, out of a cell with the sides `from_*` and into one with the sides `to_*`?
  static bool allows(int direction, Sides from_enter, Sides from_exit, Sides to_enter, Sides to_exit) {
    if (direction >= 4) return (from_enter & from_exit & to_enter & to_exit) == all_sides;
    return ((from_exit >> direction) & (to_enter >> opposite(direction)) & 1) != 0;
  }
  /// Doors aside. `from` may be off the map.
  [[nodiscard]] bool can_step(Pos from, int direction) const {
    const Pos to = beside(from, direction);
    if (!is_open(from) || !is_open(to)) return false;
    return !has_sides() || allows(direction, enter_sides(from), exit_sides(from), enter_sides(to), exit_sides(to));
  }

 private:
  [[nodiscard]] Sides sides(const std::array<BitGrid, 4>& planes, Pos at) const {
    if (!has_sides()) return open.test(at) ? all_sides : 0;
    unsigned found = 0;
    for (int side = 0; side < 4; ++side) found |= static_cast<unsigned>(planes[side].test(at)) << side;
    return static_cast<Sides>(found);
  }
};

struct Marks {
  std::vector<Pos> starts, goals;
  std::vector<Item> items;
  std::vector<Key> keys;
  std::vector<Door> doors;
  std::vector<Link> links;
  std::vector<std::string> spent;
};

struct MapAccess {
  static const Terrain& terrain(const Map& map) { return *map.terrain_; }
  static Terrain& edit_terrain(Map& map);
  static const Marks& marks(const Map& map);
  static const Origin& origin(const Map& map);
  static Origin& edit_origin(Map& map);
  static Map from(Terrain terrain) { return Map(std::make_shared<Terrain>(std::move(terrain))); }
};

inline const Terrain& terrain_of(const Map& map) { return MapAccess::terrain(map); }

}  // namespace gridreach::detail
