// Scans a finished piece from top to bottom and finds the regions around each wall. It keeps only a few rows of region
// ids, which fit in cache.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "gridreach/breach.hpp"
#include "label/painter.hpp"
#include "label/seams.hpp"
#include "label/wall_sums.hpp"

namespace gridreach::detail {

/// For walls on which a link ends, by position in the whole map: the regions at the links' other ends.
using WallLinks = std::multimap<Pos, Region>;

/// Distinct regions, by ascending label.
using RegionSet = std::vector<Region>;

Index count_walls(const Planes& planes);
/// The planes must have `allowed`.
Index count_allowed_walls(const Planes& planes);
Index joined_size(const RegionSet& regions);
UInt128 gain(const RegionSet& regions);
/// The type that holds every score on a map of this many cells.
Grid::Type score_type(Score score, Index cells);

class WallScan {
 public:
  /// The piece must have its halo.
  WallScan(const FinishedPiece& piece, Neighbourhood neighbourhood, const WallLinks& links);

  /// Moves to the next row, starting with the first; false after the last.
  bool next_row();
  /// In the whole map.
  [[nodiscard]] Pos position(Index col) const { return {piece_.corner.row + row_, piece_.corner.col + col}; }

  /// The regions that the wall at this column would join. Valid until the next call.
  const RegionSet& around(Index col);
  /// Calls `visit(col)` for each wall of the row that has not been taken or dropped.
  template <class Visit>
  void for_each_wall(const Visit& visit) {
    for_each_bit(walls_.data(), std::ssize(walls_), visit);
  }

  /// Writes the whole row as numbers of a score_type(), with 0 where there is no wall.
  void write(Score score, Grid::Type type, void* cells);

  /// The next functions speed up ranking. They are conservative: they may keep walls that could have been removed.
  /// This one removes walls whose joined size or gain is below the given value.
  void drop_weaker(Index joined, UInt128 gain);
  /// Returns the id of the only region that a wall touches, 0 if it touches none, or -1 if it may touch several.
  [[nodiscard]] std::int32_t lone_id(Index col) const {
    std::int32_t most = 0;
    std::uint32_t least = UINT32_MAX;  // the minimum of id - 1, so that closed cells (id 0) compare as largest
    neighbourhood_.for_each_direction([&](int direction) {
      const std::int32_t id = id_row_[1 + offsets[direction].row][col + offsets[direction].col];
      most = std::max(most, id);
      least = std::min(least, static_cast<std::uint32_t>(id - 1));
    });
    return vectors_ && least + 1 == static_cast<std::uint32_t>(most) ? most : -1;
  }
  void remember_lone_id(std::int32_t id) { lone_id_ = id; }
  /// Removes and counts the walls with the lone_id() that was remembered.
  Index take_lone_walls();

 private:
  template <class T>
  void write_joined(T* cells);
  template <class T>
  void write_gain(T* cells);
  void number_regions();
  void load(Index row);
  [[nodiscard]] bool opens_toward_wall(Index col, int direction) const;
  [[nodiscard]] RowsAround rows() const;

  const FinishedPiece& piece_;
  const Planes& planes_;
  Neighbourhood neighbourhood_;
  const WallLinks& links_;
  // Regions get 32-bit ids. Parts of the same whole region share an id, in the piece and in its halo.
  std::vector<Region> by_id_;
  std::vector<std::int32_t> id_of_;
  std::array<std::vector<std::int32_t>, 4> halo_ids_;
  bool vectors_;  // whether the SIMD kernels apply; false with pipes or links into walls
  // The SIMD kernels add sizes in 32 bits. If that could overflow, sizes are clamped to this value, and a sum above it
  // is treated as inexact.
  std::int32_t size_cap_ = INT32_MAX;
  std::vector<std::int32_t> sums_;
  std::optional<Painter> id_painter_, size_painter_;
  Index stride_;
  std::vector<std::int32_t> rows_;
  std::int32_t* first_row_;
  std::array<std::int32_t*, 3> id_row_{}, size_row_{};
  std::vector<Word> walls_;
  RegionSet around_;
  std::int32_t lone_id_ = 0;
  Index row_ = -1;
};

}  // namespace gridreach::detail
