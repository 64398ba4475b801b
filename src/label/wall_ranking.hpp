// The best walls, one for each set of regions.
// A set's rank never changes and the entry threshold only rises. So a set that is in the final ranking has been
// there since its first wall.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "gridreach/breach.hpp"
#include "label/wall_scan.hpp"

namespace gridreach::detail {

/// What breaking a wall does on a Globe.
struct WallAreas {
  GroundArea::Sum joined = 0;
  double gain = 0;  ///< in the sum of squared areas
};

struct BreachFigures {
  Index walls = 0;
  std::vector<Wall> top;
  std::optional<Index> allowed_walls{};
  std::vector<WallAreas> areas{};  ///< for each of `top`; all 0 on a flat map
};

class WallRanking {
 public:
  /// Some walls that join the same regions.
  struct Group {
    Pos first;
    Index walls = 0;
    bool is_measured = false;
    GroundArea::Sum area = 0;  ///< of all the regions
    double products = 0;       ///< of the areas of each pair of regions
  };
  struct Rank {
    UInt128 score;
    RegionSet regions;
    bool operator<(const Rank& other) const;  // better first
  };

  /// Throws UsageError if `count` is negative.
  WallRanking(Index count, Score score);

  /// Call before the rows of any scan but the first. Scans must come in scan order.
  void begin_scan() { lone_.reset(); }
  /// Ranks the walls of the scan's current row. It may remove walls from that row.
  void add_row(WallScan& scan);
  void add(const RegionSet& regions, Group group);
  /// Adds the ranking of another part of the map; the order of such calls does not matter.
  void add(const WallRanking& other);

  /// Measures the groups that were added since the last call.
  void measure(const AreaOfLabel& area_of);

  [[nodiscard]] const std::map<Rank, Group>& groups() const { return best_; }
  [[nodiscard]] std::vector<Wall> walls() const;
  /// For each of walls(). The groups must have been measured, if there is an `area`.
  [[nodiscard]] std::vector<WallAreas> areas(const std::optional<GroundArea>& area) const;

 private:
  Index count_;
  Score score_;
  std::map<Rank, Group> best_;
  Rank probe_{};
  // Most walls touch one large region, or none. This is the largest such set seen recently, and its walls are counted
  // with SIMD.
  std::optional<RegionSet> lone_;
};

}  // namespace gridreach::detail
