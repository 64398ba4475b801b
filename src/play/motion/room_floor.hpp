// One room seen alone: its own spots, and the rest of the level contracted to the few areas that touch it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "play/motion/arena.hpp"

namespace gridreach::detail {

/// The first nodes are the room's spots, in their order. The others are areas outside it. Within the room and across
/// its border, a step or link in either direction counts for both.
class RoomFloor {
 public:
  using Node = std::int32_t;

  /// A push that the geometry allows.
  struct Push {
    Node block;
    int side;
  };

  /// Do two spots outside the room lie in one area, if this step or link joins them? `link` is null for a step.
  using Joins = std::function<bool(Spot from, Spot to, const LinkMove* link, bool is_two_way)>;

  /// The arena must outlive this. O(spots of the arena).
  RoomFloor(const Arena& arena, Index room, const Joins& joins);

  [[nodiscard]] const Arena& arena() const { return arena_; }
  [[nodiscard]] const Room& room() const { return room_; }
  [[nodiscard]] Node size() const { return static_cast<Node>(neighbours_.size()); }
  [[nodiscard]] Node first_outside() const { return static_cast<Node>(room_.spots.size()); }
  /// -1 for a spot in an area that does not touch the room.
  [[nodiscard]] Node node_of(Spot spot) const { return node_of_[spot]; }
  [[nodiscard]] std::span<const Node> neighbours(Node node) const { return neighbours_[node]; }
  /// Where the player stands for a push, and where the block goes first. Both are -1 if there is no such push.
  [[nodiscard]] Node pusher_of(Push push) const { return pushers_[4 * push.block + push.side]; }
  [[nodiscard]] Node target_of(Push push) const { return targets_[4 * push.block + push.side]; }

  // The rest is about one arrangement of the room's blocks.

  void place(std::span<const BlockPlace> blocks);
  [[nodiscard]] bool has_block(Node node) const { return (states_[node] & standing) != 0; }
  [[nodiscard]] bool is_passable(Node node) const { return states_[node] == 0; }
  /// Moves a block that was placed, or moves it back.
  void move(BlockPlace from, BlockPlace to);
  [[nodiscard]] BlockPlace end_of(Push push) const;
  /// Finds the nodes that the player can walk to, and returns the lowest.
  Node flood(Node from);
  [[nodiscard]] bool is_reached(Node node) const { return seen_[node] == stamp_; }
  /// The player can never enter this node outside the room. One who is there can walk off it.
  void close(Node node) { states_[node] = standing; }
  /// The pushes that the player can walk to and make.
  void list_pushes(std::span<const BlockPlace> blocks, std::vector<Push>& pushes) const;
  /// The pushes that may have been the last, in a room with no ice and no holes. The player can undo each by pulling.
  void list_pulls(std::span<const BlockPlace> blocks, std::vector<Push>& pushes) const;

 private:
  static constexpr std::uint8_t standing = 1, open_hole = 2;

  void number_nodes(Index room, const Joins& joins);
  void flip(BlockPlace block) { states_[node_of_[block.spot()]] ^= block.is_sunk() ? open_hole : standing; }

  const Arena& arena_;
  const Room& room_;
  std::vector<Node> node_of_, pushers_, targets_, queue_;
  Groups<Node> neighbours_;
  std::vector<std::uint8_t> states_;
  Blocks placed_;
  std::vector<std::uint64_t> seen_;
  std::uint64_t stamp_ = 0;
};

/// The blocks, in order, after one of them has moved. It requires that all of them behave alike.
Blocks with_block_moved(Blocks blocks, Spot from, BlockPlace to);

}  // namespace gridreach::detail
