// The fixed geometry of a level in which things move: its open cells, the steps between them, and its rooms.
//
// A *room* is a set of cells that some blocks may ever stand on, together with those blocks. Rooms do not overlap, so
// blocks of different rooms never meet. Proof: a block moves only by a step that `block_step` allows, and only if the
// player or the block itself has just come the same way. A room is closed under all such steps.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/groups.hpp"
#include "map/moves.hpp"

namespace gridreach::detail {

/// An open cell, numbered in scan order.
using Spot = std::int32_t;
inline constexpr Spot no_spot = -1;

/// Where a block is: on a spot, or sunk in the hole there.
class BlockPlace {
 public:
  BlockPlace() = default;
  explicit BlockPlace(Spot spot, bool is_sunk = false) : code_(2 * spot + (is_sunk ? 1 : 0)) {}
  static BlockPlace of_code(std::int32_t code) { return BlockPlace(code >> 1, (code & 1) != 0); }

  [[nodiscard]] Spot spot() const { return code_ >> 1; }
  [[nodiscard]] bool is_sunk() const { return (code_ & 1) != 0; }
  [[nodiscard]] std::int32_t code() const { return code_; }
  auto operator<=>(const BlockPlace&) const = default;

 private:
  std::int32_t code_ = 0;
};

/// All the blocks, room by room. Blocks that behave alike are adjacent and sorted, so that equal states are equal
/// lists.
using Blocks = std::vector<BlockPlace>;

struct Room {
  /// A range of Blocks whose members behave alike.
  struct Group {
    Index first, end;
    Index resets_with;  ///< the map that the player must leave for them to go back, or -1
  };

  Index first_block = 0, end_block = 0;
  std::vector<Group> groups{};
  std::vector<Spot> spots{};  ///< ascending
  bool has_resets = false;

  [[nodiscard]] std::span<const BlockPlace> of(const Blocks& all) const {
    return std::span(all).subspan(first_block, end_block - first_block);
  }
};

class Arena {
 public:
  /// The map's deadly cells must be doors (see hazards.hpp). Throws InputError if a block starts where none can be, and
  /// OutOfSearchMemory. O(cells).
  Arena(Map map, Neighbourhood neighbourhood);

  /// The arena of the plays that can fill the targets, whose rooms may be smaller and more. Where a room has no spare
  /// block, no ice and no resets, a push to a spot from which no target can be reached loses, so it is left out.
  [[nodiscard]] Arena without_dead_spots() const;

  [[nodiscard]] const Map& map() const { return moves_.map(); }
  [[nodiscard]] Neighbourhood neighbourhood() const { return moves_.neighbourhood(); }
  [[nodiscard]] int directions() const { return neighbourhood().connectivity(); }
  [[nodiscard]] Spot size() const { return static_cast<Spot>(cells_.size()); }
  [[nodiscard]] Pos cell(Spot spot) const { return cells_[spot]; }
  /// no_spot for a cell that is closed or off the map.
  [[nodiscard]] Spot spot_at(Pos at) const;

  /// Where a step leads, and where a step into the spot comes from. These know only walls, sides and thin walls.
  [[nodiscard]] Spot ahead(Spot from, int direction) const { return ahead_[from * directions_ + direction]; }
  [[nodiscard]] Spot behind(Spot to, int direction) const { return behind_[to * directions_ + direction]; }
  [[nodiscard]] bool is_two_way(Spot from, int direction) const {
    return ahead(from, direction) != no_spot && behind(from, opposite(direction)) != no_spot;
  }
  [[nodiscard]] Spot block_step(Spot from, int side) const {
    const Spot to = ahead(from, side);
    return to == no_spot || has_door(to) || spots_[to].is_dead ? no_spot : to;
  }
  /// Could a block ever be pushed from here toward this side?
  [[nodiscard]] bool allows_push(Spot from, int side) const {
    return behind(from, side) != no_spot && block_step(from, side) != no_spot;
  }
  /// Where a pushed block comes to rest, which is where it was if it cannot move. `has(place)` says whether a block is
  /// in that place.
  template <class Has>
  [[nodiscard]] BlockPlace end_of_push(Spot from, int side, const Has& has) const {
    for (Spot next = block_step(from, side); next != no_spot && !has(BlockPlace(next)); next = block_step(from, side)) {
      from = next;
      if (is_hole(from) && !has(BlockPlace(from, true))) return BlockPlace(from, true);
      if (!is_ice(from)) break;
    }
    return BlockPlace(from);
  }

  /// The links between open cells, by where they start.
  [[nodiscard]] std::span<const LinkMove> links(Spot from) const { return links_.or_none(from); }
  [[nodiscard]] std::span<const Index> plates(Spot spot) const { return plates_.or_none(spot); }
  [[nodiscard]] bool is_ice(Spot spot) const { return spots_[spot].is_ice; }
  [[nodiscard]] bool is_hole(Spot spot) const { return spots_[spot].is_hole; }
  [[nodiscard]] bool has_door(Spot spot) const { return spots_[spot].has_door; }
  [[nodiscard]] bool is_deadly(Spot spot) const { return spots_[spot].is_deadly; }
  /// Which map of a world it lies in; -1 unless some block resets.
  [[nodiscard]] Index map_of(Spot spot) const { return spots_[spot].map; }

  [[nodiscard]] const std::vector<Room>& rooms() const { return rooms_; }
  /// -1 for a spot that no block can get to.
  [[nodiscard]] Index room_of(Spot spot) const { return spots_[spot].room; }
  /// A spot's index in the `spots` of its room.
  [[nodiscard]] Index place_in_room(Spot spot) const { return spots_[spot].place_in_room; }
  [[nodiscard]] const Blocks& blocks_at_start() const { return blocks_at_start_; }
  /// The targets that lie on open cells, ascending and without duplicates.
  [[nodiscard]] const std::vector<Spot>& targets() const { return targets_; }

  /// O(blocks of the room).
  [[nodiscard]] bool has_block(const Blocks& blocks, BlockPlace place) const {
    const Index room = room_of(place.spot());
    return room >= 0 && std::ranges::count(rooms_[room].of(blocks), place) > 0;
  }
  /// Moves the block that stands on `from`, and keeps the list in order.
  void move_block(Blocks& blocks, Spot from, BlockPlace to) const;

 private:
  struct SpotFacts {
    std::int32_t room = -1, place_in_room = -1, map = -1;
    bool is_ice = false, is_hole = false, has_door = false, is_deadly = false, is_dead = false;
  };

  void number_spots();
  void list_moves();
  void note_marks();
  void note_maps();
  [[nodiscard]] Spot start_of(const Block& block) const;
  void find_rooms();
  void group_blocks();

  Moves moves_;
  Index directions_;
  std::vector<Pos> cells_;
  std::vector<Spot> first_in_row_, ahead_, behind_, targets_;
  std::vector<SpotFacts> spots_;
  Groups<LinkMove> links_;
  Groups<> plates_;
  std::vector<Room> rooms_;
  Blocks blocks_at_start_;
};

}  // namespace gridreach::detail
