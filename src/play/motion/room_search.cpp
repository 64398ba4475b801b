#include "play/motion/room_search.hpp"

#include <algorithm>
#include <array>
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
        wants_fewest_(pushes == Pushes::fewest),
        budget_(budget),
        frozen_(arena_),
        packing_(2 * Index{floor.size()}) {
    if (demand.count() < room_.end_block - room_.first_block) return;
    for (const Spot spot : room_.spots) is_dead_.push_back(demand.is_in_reach_from(spot) ? 0 : 1);
    const auto is_special = [&](Spot spot) { return arena_.is_ice(spot) || arena_.is_hole(spot); };
    const auto is_one_spot = [](const Site& site) { return site.size() == 1; };
    if (std::ranges::any_of(room_.spots, is_special) || !std::ranges::all_of(demand.sites(), is_one_spot) ||
        demand.count() != std::ssize(demand.sites()) || demand.count() != room_.end_block - room_.first_block)
      return;
    is_site_.resize(room_.spots.size());
    for (const Site& site : demand.sites()) is_site_[floor.node_of(site[0])] = 1;
    corrals_.emplace(floor, is_site_, is_dead_);
  }

  // The best meeting is a shortest solution once either search has no state left that could lead to a shorter one.
  std::optional<std::vector<Move>> run(const Situation& from) {
    Blocks blocks(room_.of(from.blocks).begin(), room_.of(from.blocks).end());
    if (demand_.covered(blocks) >= demand_.count()) return std::vector<Move>();
    if (from.at == no_spot || floor_.node_of(from.at) < 0) return std::nullopt;
    floor_.place(blocks);
    offer(forward, blocks, floor_.node_of(from.at), {.pushes = 0});
    if (corrals_) begin_backward(blocks);
    while (!queues_[forward].empty() && (!back_to_start_ || !queues_[backward].empty())) {
      const Side side = back_to_start_ && queues_[backward].size() < queues_[forward].size() ? backward : forward;
      const auto is_promising = [&](const Queue& queue) {
        return queue.empty() || std::get<0>(queue.top()) < shortest_;
      };
      if (meeting_ >= 0 && (!wants_fewest_ || !std::ranges::all_of(queues_, is_promising))) break;
      const auto [priority, bound, latest_first] = queues_[side].top();
      queues_[side].pop();
      if (priority == priority_of(entries_[-latest_first][side])) expand(side, -latest_first, blocks);
    }
    return meeting_ < 0 ? std::nullopt : std::optional(solution());
  }

 private:
  enum Side : std::uint8_t { forward, backward };

  struct Entry {
    std::int32_t previous = -1;
    std::int32_t pushes = -1;  // -1 if this search has not reached it
    std::int32_t bound = 0;    // -1 if it leads to no solution
    RoomFloor::Push push{};
  };
  using Queue = MinHeap<std::tuple<std::int32_t, std::int32_t, std::int32_t>>;

  [[nodiscard]] std::int32_t priority_of(const Entry& entry) const {
    return entry.pushes + (wants_fewest_ ? 1 : 4) * entry.bound;
  }

  // The player may end in any zone.
  void begin_backward(const Blocks& at_start) {
    std::vector<Site> starts;
    for (const BlockPlace block : at_start) starts.push_back({block.spot()});
    back_to_start_.emplace(arena_, starts, std::ssize(starts), Demand::Way::pulling);
    Blocks at_end;
    for (const Site& site : demand_.sites()) at_end.emplace_back(site[0]);
    std::ranges::sort(at_end);
    floor_.place(at_end);
    for (const BlockPlace block : at_end) {
      for (const Node player : floor_.neighbours(floor_.node_of(block.spot()))) {
        if (floor_.is_passable(player)) offer(backward, at_end, player, {.pushes = 0});
      }
    }
  }

  void expand(Side side, std::int32_t state, Blocks& blocks) {
    std::string_view bytes = states_[state];
    const Node player = packing_.take(bytes);
    for (BlockPlace& block : blocks) {
      const std::int32_t code = packing_.take(bytes);
      block = BlockPlace(room_.spots[code / 2], code % 2 == 1);
    }
    floor_.place(blocks);
    floor_.flood(player);
    side == forward ? floor_.list_pushes(blocks, pushes_) : floor_.list_pulls(blocks, pushes_);
    if (corrals_ && side == forward) corrals_->prune(pushes_);
    for (const RoomFloor::Push push : pushes_) {
      BlockPlace from(room_.spots[push.block]), to = side == forward ? floor_.end_of(push) : from;
      if (side == backward) from = BlockPlace(room_.spots[floor_.target_of(push)]);
      if (!is_dead_.empty() && (to.is_sunk() || is_dead_[floor_.node_of(to.spot())] != 0)) continue;
      floor_.move(from, to);
      next_ = blocks;
      next_ = with_block_moved(std::move(next_), from.spot(), to);
      offer(side, next_, side == forward ? push.block : floor_.pusher_of(push),
            {state, entries_[state][side].pushes + 1, 0, push});
      floor_.move(to, from);
    }
  }

  // The floor must have these blocks placed.
  void offer(Side side, const Blocks& blocks, Node player, Entry entry) {
    key_.clear();
    packing_.append(key_, floor_.flood(player));
    for (const BlockPlace block : blocks)
      packing_.append(key_, 2 * floor_.node_of(block.spot()) + (block.is_sunk() ? 1 : 0));
    const auto [state, is_new] = states_.add(key_);
    if (is_new) entries_.emplace_back();
    Entry& known = entries_[state][side];
    if (known.pushes >= 0 && (!wants_fewest_ || known.bound < 0 || entry.pushes >= known.pushes)) return;
    entry.bound = known.pushes >= 0 ? known.bound : bound_of(side, blocks);
    known = entry;
    if (is_new) entry.bound < 0 ? budget_.hold(key_.size() + sizeof entries_[0]) : budget_.spend(key_.size());
    if (entry.bound < 0) return;
    const std::int32_t rest = side == forward && entry.bound == 0 ? 0 : entries_[state][1 - side].pushes;
    if (rest >= 0 && entry.pushes + rest < shortest_)
      std::tie(shortest_, meeting_) = std::pair(entry.pushes + rest, state);
    queues_[side].emplace(priority_of(entry), entry.bound, static_cast<std::int32_t>(-state));
  }

  std::int32_t bound_of(Side side, const Blocks& blocks) {
    frozen_.clear();
    if (side == forward) frozen_.add(room_, blocks, is_dead_);
    const Demand::Estimate estimate = (side == forward ? demand_ : *back_to_start_).estimate(blocks, frozen_);
    return estimate.lacking > 0 ? -1 : static_cast<std::int32_t>(estimate.pushes);
  }

  [[nodiscard]] std::vector<Move> solution() const {
    std::vector<Move> moves;
    for (const Side side : {forward, backward}) {
      for (const Entry* entry = &entries_[meeting_][side]; entry->previous >= 0;
           entry = &entries_[entry->previous][side])
        moves.push_back(
            {arena_.behind(room_.spots[entry->push.block], entry->push.side), Move::Kind::step, entry->push.side});
      if (side == forward) std::ranges::reverse(moves);
    }
    return moves;
  }

  RoomFloor& floor_;
  const Arena& arena_;
  const Room& room_;
  const Demand& demand_;
  bool wants_fewest_;
  Budget& budget_;
  FrozenBlocks frozen_;
  Packing packing_;
  std::vector<std::uint8_t> is_dead_, is_site_;  // by node; empty if some blocks are spare
  std::optional<Corrals> corrals_;
  std::optional<Demand> back_to_start_;  // set if there is a backward search
  Numbering states_;
  std::deque<std::array<Entry, 2>> entries_;
  std::array<Queue, 2> queues_;
  Index meeting_ = -1;
  std::int32_t shortest_ = INT32_MAX;
  std::vector<RoomFloor::Push> pushes_;
  Blocks next_;
  std::string key_;
};

}  // namespace

RoomFloor generous_floor(const Arena& arena, Index room) {
  return {arena, room, [](Spot, Spot, const LinkMove*, bool) { return true; }};
}

std::optional<std::vector<Move>> solve_room(RoomFloor& floor, const Demand& demand, const Situation& from,
                                            Pushes pushes, Budget& budget) {
  return RoomSearch(floor, demand, pushes, budget).run(from);
}

}  // namespace gridreach::detail
