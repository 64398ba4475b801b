#include "label/wall_ranking.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/words.hpp"

namespace gridreach::detail {

bool WallRanking::Rank::operator<(const Rank& other) const {
  if (score != other.score) return score > other.score;
  return std::ranges::lexicographical_compare(regions, other.regions, {}, &Region::label, &Region::label);
}

WallRanking::WallRanking(Index count, Score score) : count_(checked_top(count)), score_(score) {}

void WallRanking::add_row(WallScan& scan) {
  if (count_ == 0) return;
  if (std::ssize(best_) == count_) {
    const UInt128 threshold = best_.rbegin()->first.score;
    scan.drop_weaker(score_ == Score::joined ? static_cast<Index>(threshold) : 0,
                     score_ == Score::gain ? threshold : 0);
  }
  Index largest = 0;
  // The set's first wall is in an earlier row, so the position given here is never the one that is kept.
  if (const Index taken = lone_ ? scan.take_lone_walls() : 0; taken > 0) {
    add(*lone_, {scan.position(0), taken});
    largest = joined_size(*lone_);
  }
  // Consecutive walls that touch only the same single region are counted, and then added as one group.
  RegionSet streak;
  Group group;
  std::int32_t streak_id = -1;
  scan.for_each_wall([&](Index col) {
    const std::int32_t id = scan.lone_id(col);
    if (id < 0) return add(scan.around(col), {scan.position(col), 1});
    if (id != std::exchange(streak_id, id)) {
      if (group.walls > 0) add(streak, group);
      streak = scan.around(col);
      group = {scan.position(col), 0};
    }
    ++group.walls;
    if (group.walls > 1 || joined_size(streak) <= largest) return;
    largest = joined_size(streak);
    lone_ = streak;
    scan.remember_lone_id(id);
  });
  if (group.walls > 0) add(streak, group);
}

void WallRanking::add(const RegionSet& regions, Group group) {
  probe_.score = score_ == Score::joined ? static_cast<UInt128>(joined_size(regions)) : gain(regions);
  probe_.regions = regions;
  if (std::ssize(best_) == count_ && (count_ == 0 || best_.rbegin()->first < probe_)) return;
  const auto [entry, added] = best_.try_emplace(probe_, group);
  if (!added) {
    entry->second.first = std::min(entry->second.first, group.first);
    entry->second.walls += group.walls;
  }
  if (std::ssize(best_) > count_) best_.erase(std::prev(best_.end()));
}

void WallRanking::add(const WallRanking& other) {
  for (const auto& [rank, group] : other.best_) add(rank.regions, group);
}

std::vector<Wall> WallRanking::walls() const {
  std::vector<Wall> walls;
  for (const auto& [rank, group] : best_) {
    Wall& wall =
        walls.emplace_back(Wall{group.first, joined_size(rank.regions), gain(rank.regions), {}, group.walls - 1});
    for (const Region& region : rank.regions) wall.region_sizes.push_back(region.size);
    std::ranges::sort(wall.region_sizes, std::greater<>());
  }
  return walls;
}

void WallRanking::measure(const AreaOfLabel& area_of) {
  for (auto& [rank, group] : best_) {
    if (std::exchange(group.is_measured, true)) continue;
    for (const Region& region : rank.regions) {
      group.products += square_metres(group.area) * square_metres(area_of(region.label));
      group.area += area_of(region.label);
    }
  }
}

std::vector<WallAreas> WallRanking::areas(const std::optional<GroundArea>& area) const {
  if (!area) return std::vector<WallAreas>(best_.size());
  std::vector<WallAreas> all;
  for (const auto& [rank, group] : best_) {
    const GroundArea::Sum wall = area->of_cell(group.first);
    all.push_back({group.area + wall, 2 * group.products + square_metres(wall) * square_metres(2 * group.area + wall)});
  }
  return all;
}

}  // namespace gridreach::detail
