#include "play/motion/room_search.hpp"

#include <algorithm>
#include <deque>
#include <string>
#include <tuple>

#include "base/min_heap.hpp"
#include "base/numbering.hpp"
#include "play/motion/corrals.hpp"
#include "play/motion/situation_numbers.hpp"

namespace gridreach::detail {
namespace {

class RoomSearch {
 public:
  using Node = RoomFloor::Node;

  RoomSearch(RoomFloor& floor, const Demand& demand, Pushes pushes, Budget& budget)
      : floor_(floor),
        arena_(floor.arena()),
        room_(floor.room()),
        demand_(demand),
        greed_(pushes == Pushes::fewest ? 1 : 4),
        budget_(budget),
        frozen_(arena_),
        packing_(2 * Index{floor.size()}) {
    if (demand.count() < room_.end_block - room_.first_block) return;
    for (const Spot spot : room_.spots) is_dead_.push_back(demand.is_in_reach_from(spot) ? 0 : 1);
    const auto is_special = [&](Spot spot) { return arena_.is_ice(spot) || arena_.is_hole(spot); };
    const auto is_one_spot = [](const Site& site) { return site.size() == 1; };
    if (std::ranges::any_of(room_.spots, is_special) || !std::ranges::all_of(demand.sites(), is_one_spot) ||
        demand.count() < std::ssize(demand.sites()))
      return;
    is_site_.resize(room_.spots.size());
    for (const Site& site : demand.sites()) is_site_[floor.node_of(site[0])] = 1;
    corrals_.emplace(floor, is_site_, is_dead_);
  }

  std::optional<std::vector<Move>> run(const Situation& from) {
    Blocks blocks(room_.of(from.blocks).begin(), room_.of(from.blocks).end());
    if (demand_.covered(blocks) >= demand_.count()) return std::vector<Move>();
    if (from.at == no_spot || floor_.node_of(from.at) < 0) return std::nullopt;
    floor_.place(blocks);
    offer(blocks, floor_.node_of(from.at), {});
    while (!queue_.empty()) {
      const auto [priority, bound, latest_first] = queue_.top();
      queue_.pop();
      const std::int32_t state = -latest_first;
      if (priority != priority_of(entries_[state])) continue;
      if (bound == 0) return pushes_to(state);
      expand(state, blocks);
    }
    return std::nullopt;
  }

 private:
  struct Entry {
    std::int32_t previous = -1, pushes = 0;
    std::int32_t bound = 0;  // -1 if it is lost
    RoomFloor::Push push{};
  };

  [[nodiscard]] std::int32_t priority_of(const Entry& entry) const { return entry.pushes + greed_ * entry.bound; }

  void expand(std::int32_t state, Blocks& blocks) {
    std::string_view bytes = states_[state];
    const Node player = packing_.take(bytes);
    for (BlockPlace& block : blocks) {
      const std::int32_t code = packing_.take(bytes);
      block = BlockPlace(room_.spots[code / 2], code % 2 == 1);
    }
    floor_.place(blocks);
    floor_.flood(player);
    floor_.list_pushes(blocks, pushes_);
    if (corrals_) corrals_->prune(pushes_);
    for (const RoomFloor::Push push : pushes_) {
      const BlockPlace from(room_.spots[push.block]), to = floor_.end_of(push);
      if (!is_dead_.empty() && (to.is_sunk() || is_dead_[floor_.node_of(to.spot())] != 0)) continue;
      floor_.move(from, to);
      next_ = blocks;
      next_ = with_block_moved(std::move(next_), from.spot(), to);
      offer(next_, push.block, {state, entries_[state].pushes + 1, 0, push});
      floor_.move(to, from);
    }
  }

  // The floor must have these blocks placed.
  void offer(const Blocks& blocks, Node player, Entry entry) {
    key_.clear();
    packing_.append(key_, floor_.flood(player));
    for (const BlockPlace block : blocks) packing_.append(key_, 2 * floor_.node_of(block.spot()) + (block.is_sunk() ? 1 : 0));
    const auto [state, is_new] = states_.add(key_);
    if (is_new) {
      entry.bound = bound_of(blocks);
      entries_.push_back(entry);
      entry.bound < 0 ? budget_.hold(key_.size() + 2 * sizeof entry) : budget_.spend(key_.size());
    } else {
      Entry& known = entries_[state];
      entry.bound = greed_ == 1 && entry.pushes < known.pushes ? known.bound : -1;
      if (entry.bound >= 0) known = entry;
    }
    if (entry.bound >= 0) queue_.emplace(priority_of(entry), entry.bound, static_cast<std::int32_t>(-state));
  }

  std::int32_t bound_of(const Blocks& blocks) {
    frozen_.clear();
    frozen_.add(room_, blocks, is_dead_);
    const Demand::Estimate estimate = demand_.estimate(blocks, frozen_);
    return estimate.lacking > 0 ? -1 : static_cast<std::int32_t>(estimate.pushes);
  }

  [[nodiscard]] std::vector<Move> pushes_to(std::int32_t state) const {
    std::vector<Move> moves;
    for (; state > 0; state = entries_[state].previous) {
      const auto [block, side] = entries_[state].push;
      moves.push_back({arena_.behind(room_.spots[block], side), Move::Kind::step, side});
    }
    return {moves.rbegin(), moves.rend()};
  }

  RoomFloor& floor_;
  const Arena& arena_;
  const Room& room_;
  const Demand& demand_;
  std::int32_t greed_;  // the weight of the bound
  Budget& budget_;
  FrozenBlocks frozen_;
  Packing packing_;
  std::vector<std::uint8_t> is_dead_, is_site_;  // by node; empty if some blocks are spare
  std::optional<Corrals> corrals_;
  Numbering states_;
  std::deque<Entry> entries_;
  MinHeap<std::tuple<std::int32_t, std::int32_t, std::int32_t>> queue_;
  std::vector<RoomFloor::Push> pushes_;
  Blocks next_;
  std::string key_;
};

}  // namespace

RoomFloor generous_floor(const Arena& arena, Index room) {
  return {arena, room, [](Spot, Spot, const LinkMove*, bool) { return true; }};
}

std::optional<std::vector<Move>> solve_room(RoomFloor& floor, const Demand& demand, const Situation& from, Pushes pushes,
                                            Budget& budget) {
  return RoomSearch(floor, demand, pushes, budget).run(from);
}

}  // namespace gridreach::detail
