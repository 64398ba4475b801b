// Lower bounds on the pushes that put blocks on targets or plates, and the deadlocks that make that impossible.
//
// Dead cells. A block's *distance* to a site counts the pushes that it would need if it were alone, all holes were
// filled, ice could stop it anywhere, and the player could always get behind it. Each real push is such a push, so no
// play needs fewer. A block that may reset is as near as the nearest place that any block of its room begins on.
//
// Matching. A block is on one site at a time, and a push moves one block. So the cheapest way to give each site its own
// block is a lower bound, and if there is none the demand cannot be met. Spare blocks are simply left out of it. A sunk
// block reaches nothing.
//
// Frozen blocks. Take a set of blocks that do not reset, in which each push of a member needs a closed cell or the cell
// of a member. The first member to move would need both cells free, so none ever moves. Each serves only its own cell.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "play/motion/arena.hpp"

namespace gridreach::detail {

/// The spots of a target or a plate.
using Site = std::vector<Spot>;

/// Finds the blocks that can never move again.
class FrozenBlocks {
 public:
  explicit FrozenBlocks(const Arena& arena) : arena_(arena), stamps_(arena.size()) {}

  /// Forgets all that were found. With `before_any_reset`, this and the estimates that use it hold only while the
  /// player stays in one map, and so they treat no block as one that resets.
  void clear(bool before_any_reset = false) {
    ++stamp_;
    before_any_reset_ = before_any_reset;
  }
  [[nodiscard]] bool allows_resets() const { return !before_any_reset_; }
  /// Adds those of a room. `blocks` are the room's own. A push onto a spot of the room that `is_dead` lists is not
  /// counted: it may list the spots on which any block loses the game.
  void add(const Room& room, std::span<const BlockPlace> blocks, std::span<const std::uint8_t> is_dead = {});
  [[nodiscard]] bool contains(Spot spot) const { return stamps_[spot] == stamp_; }

 private:
  const Arena& arena_;
  std::vector<std::uint64_t> stamps_;
  std::uint64_t stamp_ = 1;
  bool before_any_reset_ = false;
};

/// That `count` of some sites have a block on them at the same time. No two of the sites may share a spot.
class Demand {
 public:
  /// With `pulling`, play runs backward, and the distances are those from the sites. That needs rooms with no ice.
  enum class Way : std::uint8_t { pushing, pulling };

  /// The arena must outlive this. O(sites * spots of their rooms). Throws OutOfSearchMemory.
  Demand(const Arena& arena, std::vector<Site> sites, Index count, Way way = Way::pushing);

  [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }
  [[nodiscard]] Index count() const { return count_; }
  /// The rooms that its sites lie in, ascending.
  [[nodiscard]] const std::vector<Index>& rooms() const { return rooms_; }
  /// The fewest pushes from this spot to a site, or `most` if that is less.
  [[nodiscard]] Index distance_from(Spot spot, Index most) const;
  /// Can a block on this spot of its rooms get to any site?
  [[nodiscard]] bool is_in_reach_from(Spot spot) const;

  struct Estimate {
    Index lacking;  ///< at least this many of the `count` sites can never have a block
    Index pushes;   ///< if none is lacking: at least this many pushes are needed
  };
  /// `blocks` must include all those of its rooms. O(sites² * blocks).
  [[nodiscard]] Estimate estimate(std::span<const BlockPlace> blocks, const FrozenBlocks& frozen) const;
  /// How many sites have a block now?
  [[nodiscard]] Index covered(std::span<const BlockPlace> blocks) const;

 private:
  using Distance = std::uint16_t;
  static constexpr Distance out_of_reach = UINT16_MAX;

  /// -1 for a spot outside its rooms.
  [[nodiscard]] Index row_of(Spot spot) const;
  [[nodiscard]] std::span<const Distance> distances_from(Index row) const {
    return std::span(distances_).subspan(row * sites_.size(), sites_.size());
  }
  void measure_distances(std::size_t site, Way way);

  const Arena* arena_;
  std::vector<Site> sites_;
  Index count_;
  std::vector<Index> rooms_, first_rows_;
  std::vector<Distance> distances_;       // by row, and then by site
  std::vector<Distance> distances_home_;  // by room of `rooms_` and then by site: from the nearest start of a block
  mutable std::vector<std::int64_t> costs_;
};

}  // namespace gridreach::detail
