#include "play/motion/safe_rooms.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/numbering.hpp"
#include "map/marks.hpp"
#include "play/motion/situation_numbers.hpp"

namespace gridreach::detail {
namespace {

// Can the player always walk through this spot, whatever is held?
bool is_plain_spot(const Game& game, Spot spot) {
  return game.marks().doors(spot).empty() && !game.arena().is_hole(spot) &&
         std::ranges::none_of(game.arena().links(spot), &LinkMove::forced);
}

bool has_plain_floor(const Game& game, Index number) {
  const Arena& arena = game.arena();
  const auto is_plain = [&](Spot spot) {
    for (int direction = 0; direction < arena.directions(); ++direction) {
      const Spot next = arena.ahead(spot, direction);
      if (next != arena.behind(spot, opposite(direction))) return false;
      if (next != no_spot && arena.room_of(next) >= 0 && arena.room_of(next) != number) return false;
    }
    return game.marks().doors(spot).empty();
  };
  const auto ends_here = [&](const Link& link) {
    const auto is_here = [&](Pos at) {
      return arena.spot_at(at) != no_spot && arena.room_of(arena.spot_at(at)) == number;
    };
    return is_here(link.from) || is_here(link.to);
  };
  const Room& room = arena.rooms()[number];
  return !room.has_resets && std::ranges::all_of(room.spots, is_plain) &&
         std::ranges::none_of(arena.map().links(), ends_here);
}

// Lists all states of a room, and tests that each leads to a solved one.
class RoomProof {
 public:
  using Node = RoomFloor::Node;

  RoomProof(Forecast& forecast, Index room, std::vector<Demand> demands, Budget& budget)
      : game_(forecast.game()),
        arena_(game_.arena()),
        floor_(arena_, room,
               [&](Spot from, Spot to, const LinkMove* link, bool is_two_way) {
                 return is_two_way && is_free(from) && is_free(to) &&
                        (link == nullptr || !has_condition(arena_.map().links()[link->link]));
               }),
        demands_(std::move(demands)),
        budget_(budget),
        frozen_(arena_),
        packing_(2 * Index{arena_.size()} + 1),
        is_closed_(floor_.size()) {
    for (Spot spot = 0; spot < arena_.size(); ++spot) {
      const Node node = floor_.node_of(spot);
      if (node >= floor_.first_outside() && !is_free(spot)) is_closed_[node] = true, floor_.close(node);
      if (node >= 0 && node < floor_.first_outside() && !game_.marks().at(spot).empty()) ports_.push_back(node);
    }
    for (Node node = floor_.first_outside(); node < floor_.size(); ++node) ports_.push_back(node);
  }

  bool holds() {
    const auto first = floor_.room().of(arena_.blocks_at_start());
    Blocks blocks(first.begin(), first.end());
    floor_.place(blocks);
    add_ways_in(blocks);
    if (const Node start = floor_.node_of(game_.before_start().at); start >= 0) add(blocks, start);
    for (Index state = 0; state < states_.size(); ++state) {
      if (!expand(state, blocks)) return false;
    }
    const Groups<> before(states_.size(), backward_);
    std::vector<bool> is_safe(states_.size());
    for (const Index state : solved_) is_safe[state] = true;
    for (std::size_t i = 0; i < solved_.size(); ++i) {
      for (const Index state : before[solved_[i]]) {
        if (!is_safe[state]) is_safe[solved_.emplace_back(state)] = true;
      }
    }
    return std::ssize(solved_) == states_.size();
  }

 private:
  [[nodiscard]] bool is_free(Spot spot) const { return arena_.room_of(spot) < 0 && is_plain_spot(game_, spot); }

  Index add(const Blocks& blocks, Node player) {
    std::string key;
    packing_.append(key, floor_.flood(player));
    for (const BlockPlace block : blocks) packing_.append(key, block.code());
    const auto [state, is_new] = states_.add(key);
    if (is_new) budget_.spend(key.size());
    return state;
  }

  void add_ways_in(const Blocks& blocks) {
    for (Node node = floor_.first_outside(); node < floor_.size(); ++node) add(blocks, node);
  }

  [[nodiscard]] bool is_solved(const Blocks& blocks, Node player) const {
    const auto is_reached = [&](Node node) { return floor_.is_reached(node); };
    const auto is_joined = [&](Node port) {
      return is_closed_[port] ? std::ranges::all_of(floor_.neighbours(port), is_reached) : is_reached(port);
    };
    return !is_closed_[player] && std::ranges::all_of(ports_, is_joined) &&
           std::ranges::all_of(demands_,
                               [&](const Demand& demand) { return demand.covered(blocks) >= demand.count(); });
  }

  // Returns false as soon as the state is seen to be unsafe.
  bool expand(Index state, Blocks& blocks) {
    std::string_view bytes = states_[state];
    const Node player = packing_.take(bytes);
    for (BlockPlace& block : blocks) block = BlockPlace::of_code(packing_.take(bytes));
    frozen_.clear();
    frozen_.add(floor_.room(), blocks);
    if (std::ranges::any_of(demands_,
                            [&](const Demand& demand) { return demand.estimate(blocks, frozen_).lacking > 0; }))
      return false;
    floor_.place(blocks);
    floor_.flood(player);
    if (is_solved(blocks, player)) solved_.push_back(state);
    std::vector<RoomFloor::Push> pushes;
    floor_.list_pushes(blocks, pushes);
    for (const RoomFloor::Push push : pushes) {
      const BlockPlace from(floor_.room().spots[push.block]), to = floor_.end_of(push);
      floor_.move(from, to);
      backward_.emplace_back(add(with_block_moved(blocks, from.spot(), to), push.block), state);
      floor_.move(to, from);
    }
    for (const Node next : is_closed_[player] ? floor_.neighbours(player) : std::span<const Node>()) {
      if (floor_.is_passable(next)) backward_.emplace_back(add(blocks, next), state);
    }
    budget_.hold(pushes.size() * sizeof backward_[0]);
    add_ways_in(blocks);
    return true;
  }

  const Game& game_;
  const Arena& arena_;
  RoomFloor floor_;
  std::vector<Demand> demands_;
  Budget& budget_;
  FrozenBlocks frozen_;
  Packing packing_;
  std::vector<bool> is_closed_;  // by node: the player may come from there, but cannot count on going through
  std::vector<Node> ports_;
  Numbering states_;
  Groups<>::Pairs backward_;
  std::vector<Index> solved_;
};

std::vector<Demand> demands_of_room(const Forecast& forecast, const Prospect& prospect, Index room) {
  std::vector<Demand> demands;
  std::ranges::copy_if(forecast.targets(), std::back_inserter(demands),
                       [&](const Demand& demand) { return demand.rooms()[0] == room; });
  for (std::size_t set = 0; set < forecast.plates().size(); ++set) {
    for (std::size_t i = 0; const Demand& all : forecast.plates()[set].by_room) {
      const Index most = prospect.most_pressed[set][i++];
      if (all.rooms()[0] == room) demands.emplace_back(forecast.game().arena(), all.sites(), most);
    }
  }
  return demands;
}

}  // namespace

bool are_rooms_safe(Forecast& forecast, const Prospect& prospect, const RelaxedLevel& relaxed, Budget& budget) {
  const Arena& arena = forecast.game().arena();
  const Traits& traits = relaxed.level.solver.traits();
  if (!relaxed.is_faithful || !traits.monotone || !traits.two_way || !traits.unmixed_doors) return false;
  for (Spot spot = 0; spot < arena.size(); ++spot) {
    if (arena.is_ice(spot)) return false;
  }
  for (Index room = 0; room < std::ssize(arena.rooms()); ++room) {
    if (!has_plain_floor(forecast.game(), room) ||
        !RoomProof(forecast, room, demands_of_room(forecast, prospect, room), budget).holds())
      return false;
  }
  return true;
}

}  // namespace gridreach::detail
