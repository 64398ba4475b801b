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

struct BreachFigures {
  Index walls = 0;
  std::vector<Wall> top;
  std::optional<Index> allowed_walls{};
};

class WallRanking {
 public:
  /// Some walls that join the same regions.
  struct Group {
    Pos first;
    Index walls = 0;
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

  [[nodiscard]] const std::map<Rank, Group>& groups() const { return best_; }
  [[nodiscard]] std::vector<Wall> walls() const;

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
