#include "play/motion/demands.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/allowance.hpp"
#include "base/assignment.hpp"
#include "base/notify.hpp"

namespace gridreach::detail {

// Begins with all the blocks, and removes each that could move, until none is left that could.
void FrozenBlocks::add(const Room& room, std::span<const BlockPlace> blocks, std::span<const std::uint8_t> is_dead) {
  for (const Room::Group& group : room.groups) {
    for (Index i = group.first; i < group.end && (group.resets_with < 0 || before_any_reset_); ++i) {
      if (const BlockPlace block = blocks[i - room.first_block]; !block.is_sunk()) stamps_[block.spot()] = stamp_;
    }
  }
  const auto can_move = [&](Spot spot) {
    for (int side = 0; side < 4; ++side) {
      if (!arena_.allows_push(spot, side)) continue;
      const Spot to = arena_.ahead(spot, side);
      if (!contains(to) && !contains(arena_.behind(spot, side)) &&
          (is_dead.empty() || is_dead[arena_.place_in_room(to)] == 0))
        return true;
    }
    return false;
  };
  for (bool changed = true; std::exchange(changed, false);) {
    note_work(4 * std::ssize(blocks));
    for (const BlockPlace block : blocks) {
      if (!contains(block.spot()) || !can_move(block.spot())) continue;
      stamps_[block.spot()] = 0;
      changed = true;
    }
  }
}

Demand::Demand(const Arena& arena, std::vector<Site> sites, Index count, Way way)
    : arena_(&arena), sites_(std::move(sites)), count_(count) {
  std::set<Index> rooms;
  for (Site& site : sites_) {
    std::erase_if(site, [&](Spot spot) { return arena.room_of(spot) < 0; });
    for (const Spot spot : site) rooms.insert(arena.room_of(spot));
  }
  std::size_t rows = 0;
  for (const Index room : rooms) {
    rooms_.push_back(room);
    first_rows_.push_back(static_cast<Index>(std::exchange(rows, rows + arena.rooms()[room].spots.size())));
  }
  if (static_cast<double>(rows) * static_cast<double>(sites_.size()) * sizeof(Distance) > most_search_bytes() / 4)
    throw OutOfSearchMemory();
  distances_.assign(rows * sites_.size(), out_of_reach);
  for (std::size_t site = 0; site < sites_.size(); ++site) measure_distances(site, way);
  for (const Index room : rooms_) {
    for (std::size_t site = 0; site < sites_.size(); ++site) {
      Distance& nearest = distances_home_.emplace_back(out_of_reach);
      for (const BlockPlace home : arena.rooms()[room].of(arena.blocks_at_start()))
        nearest = std::min(nearest, distances_from(row_of(home.spot()))[site]);
    }
  }
}

Index Demand::row_of(Spot spot) const {
  const auto room = std::ranges::lower_bound(rooms_, arena_->room_of(spot));
  if (room == rooms_.end() || *room != arena_->room_of(spot)) return -1;
  return first_rows_[room - rooms_.begin()] + arena_->place_in_room(spot);
}

// Breadth-first search that takes a block away from the site. One push may carry it over any length of ice.
void Demand::measure_distances(std::size_t site, Way way) {
  const auto distance = [&](Spot spot) -> Distance& { return distances_[row_of(spot) * sites_.size() + site]; };
  std::vector<Spot> queue = sites_[site];
  for (const Spot spot : queue) distance(spot) = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const auto farther = static_cast<Distance>(std::min<int>(distance(queue[i]) + 1, out_of_reach - 1));
    for (int side = 0; side < 4; ++side) {
      if (const Spot to = arena_->ahead(queue[i], side);
          way == Way::pulling && arena_->allows_push(queue[i], side) && distance(to) == out_of_reach)
        distance(queue.emplace_back(to)) = farther;
      for (Spot from = arena_->behind(queue[i], side); way == Way::pushing && from != no_spot;
           from = arena_->behind(from, side)) {
        note_work(4);
        if (arena_->room_of(from) != arena_->room_of(queue[i]) || !arena_->allows_push(from, side)) break;
        if (distance(from) == out_of_reach) distance(queue.emplace_back(from)) = farther;
        if (!arena_->is_ice(from)) break;
      }
    }
  }
}

Index Demand::distance_from(Spot spot, Index most) const {
  const Index row = row_of(spot);
  return row < 0 || sites_.empty() ? most : std::min<Index>(most, std::ranges::min(distances_from(row)));
}

bool Demand::is_in_reach_from(Spot spot) const {
  return std::ranges::any_of(distances_from(row_of(spot)), [](Distance distance) { return distance != out_of_reach; });
}

Index Demand::covered(std::span<const BlockPlace> blocks) const {
  return std::ranges::count_if(sites_, [&](const Site& site) {
    return std::ranges::any_of(site, [&](Spot spot) { return std::ranges::count(blocks, BlockPlace(spot)) > 0; });
  });
}

// Each site takes a column of the matrix: a block, a free pass for a site that is not needed, or an expensive pass for
// one that has no block.
Demand::Estimate Demand::estimate(std::span<const BlockPlace> blocks, const FrozenBlocks& frozen) const {
  constexpr std::int64_t impossible = std::int64_t{1} << 40;
  const Index sites = std::ssize(sites_);
  costs_.clear();
  for (const BlockPlace block : blocks) {
    const Index row = row_of(block.spot());
    if (row < 0) continue;
    const Index room = arena_->room_of(block.spot());
    const bool may_reset = arena_->rooms()[room].has_resets && frozen.allows_resets();
    const Index first_home = may_reset ? (std::ranges::find(rooms_, room) - rooms_.begin()) * sites : -1;
    const bool is_frozen = frozen.contains(block.spot());
    for (Index site = 0; site < sites; ++site) {
      Distance distance = distances_from(row)[site];
      if (block.is_sunk() || (is_frozen && distance > 0)) distance = out_of_reach;
      if (first_home >= 0) distance = std::min(distance, distances_home_[first_home + site]);
      costs_.push_back(distance == out_of_reach ? impossible : distance);
    }
  }
  costs_.resize(costs_.size() + std::max<Index>(sites - count_, 0) * sites, 0);
  costs_.resize(std::max<std::size_t>(costs_.size(), sites * sites), impossible);
  const std::int64_t total = cheapest_assignment(costs_, sites);
  return {total / impossible + std::max<Index>(count_ - sites, 0), total % impossible};
}

}  // namespace gridreach::detail
