#include "play/motion/room_floor.hpp"

#include <algorithm>
#include <numeric>

#include "base/notify.hpp"
#include "base/union_find.hpp"

namespace gridreach::detail {
namespace {

// Calls `visit` with the two ends of each step and link, the link, and whether it can be taken both ways.
template <class Visit>
void for_each_way(const Arena& arena, const Visit& visit) {
  for (Spot from = 0; from < arena.size(); ++from) {
    note_work(8);
    for (int direction = 0; direction < arena.directions(); ++direction) {
      if (const Spot to = arena.ahead(from, direction); to != no_spot)
        visit(from, to, nullptr, arena.is_two_way(from, direction));
    }
    for (const LinkMove& link : arena.links(from)) visit(from, arena.spot_at(link.to), &link, !link.one_way);
  }
}

}  // namespace

RoomFloor::RoomFloor(const Arena& arena, Index room, const Joins& joins) : arena_(arena), room_(arena.rooms()[room]) {
  number_nodes(room, joins);
  states_.resize(size());
  seen_.resize(size());
  queue_.resize(size() + 1);
  for (const Spot spot : room_.spots) {
    if (arena.is_hole(spot)) states_[node_of(spot)] = open_hole;
    for (int side = 0; side < 4; ++side) {
      pushers_.push_back(arena.allows_push(spot, side) ? node_of(arena.behind(spot, side)) : -1);
      targets_.push_back(arena.allows_push(spot, side) ? node_of(arena.ahead(spot, side)) : -1);
    }
  }
}

void RoomFloor::number_nodes(Index room, const Joins& joins) {
  const auto is_inside = [&](Spot spot) { return arena_.room_of(spot) == room; };
  std::vector<Spot> parent(arena_.size());
  std::iota(parent.begin(), parent.end(), 0);
  for_each_way(arena_, [&](Spot from, Spot to, const LinkMove* link, bool is_two_way) {
    if (!is_inside(from) && !is_inside(to) && joins(from, to, link, is_two_way)) unite(parent.data(), from, to);
  });
  node_of_.assign(arena_.size(), -1);
  Node nodes = 0;
  for (const Spot spot : room_.spots) node_of_[spot] = nodes++;
  const auto node_for = [&](Spot spot) {
    Node& node = node_of_[find_root(parent.data(), spot)];
    return node >= 0 ? node : node = nodes++;
  };
  Groups<Node>::Pairs pairs;
  for_each_way(arena_, [&](Spot from, Spot to, const LinkMove* /*link*/, bool /*is_two_way*/) {
    if (!is_inside(from) && !is_inside(to)) return;
    const Node one = node_for(from), other = node_for(to);
    pairs.insert(pairs.end(), {{one, other}, {other, one}});
  });
  neighbours_ = Groups<Node>(nodes, pairs).sorted_sets();
  for (Spot spot = 0; spot < arena_.size(); ++spot) node_of_[spot] = node_of_[find_root(parent.data(), spot)];
}

void RoomFloor::place(std::span<const BlockPlace> blocks) {
  for (const BlockPlace block : placed_) flip(block);
  placed_.assign(blocks.begin(), blocks.end());
  for (const BlockPlace block : placed_) flip(block);
}

void RoomFloor::move(BlockPlace from, BlockPlace to) {
  *std::ranges::find(placed_, from) = to;
  flip(from);
  flip(to);
}

BlockPlace RoomFloor::end_of(Push push) const {
  return arena_.end_of_push(room_.spots[push.block], push.side, [&](BlockPlace place) {
    const std::uint8_t state = states_[node_of(place.spot())];
    return place.is_sunk() ? (state & open_hole) == 0 : (state & standing) != 0;
  });
}

RoomFloor::Node RoomFloor::flood(Node from) {
  const std::uint64_t stamp = ++stamp_;
  seen_[queue_[0] = from] = stamp;
  Node lowest = from;
  std::size_t count = 1;
  for (std::size_t i = 0; i < count; ++i) {
    lowest = std::min(lowest, queue_[i]);
    for (const Node next : neighbours_[queue_[i]]) {
      if (seen_[next] != stamp && states_[next] == 0) seen_[queue_[count++] = next] = stamp;
    }
  }
  note_work(static_cast<Index>(count));
  return states_[from] == 0 ? lowest : from;
}

void RoomFloor::list_pushes(std::span<const BlockPlace> blocks, std::vector<Push>& pushes) const {
  pushes.clear();
  for (const BlockPlace block : blocks) {
    for (Push push{node_of(block.spot()), 0}; !block.is_sunk() && push.side < 4; ++push.side) {
      if (pusher_of(push) >= 0 && is_reached(pusher_of(push)) && !has_block(target_of(push))) pushes.push_back(push);
    }
  }
}

void RoomFloor::list_pulls(std::span<const BlockPlace> blocks, std::vector<Push>& pushes) const {
  pushes.clear();
  for (const BlockPlace block : blocks) {
    for (int side = 0; side < 4; ++side) {
      const Spot from = arena_.behind(block.spot(), side);
      const Push push{from == no_spot ? -1 : node_of(from), side};
      if (push.block >= 0 && push.block < first_outside() && is_reached(push.block) && pusher_of(push) >= 0 &&
          !has_block(pusher_of(push)))
        pushes.push_back(push);
    }
  }
}

Blocks with_block_moved(Blocks blocks, Spot from, BlockPlace to) {
  *std::ranges::find(blocks, BlockPlace(from)) = to;
  std::ranges::sort(blocks);
  return blocks;
}

}  // namespace gridreach::detail
