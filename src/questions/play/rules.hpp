// The rules of play that route and check share: what a state holds, and how keys, doors and items change it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gridreach/objective.hpp"
#include "kernels/groups.hpp"
#include "questions/key_ring.hpp"

namespace gridreach::detail {

/// Everything about a play but where the player stands. A string, for its hash and its comparisons.
/// It has a count for each name; then a bit for each door and each key that is spent; then a bit for each thing to
/// collect.
using Holdings = std::u32string;

/// One key used up on one door.
struct Spend {
  Index door, name;
};
using Spends = std::vector<Spend>;

class Rules {
 public:
  /// A key that opens some door, or a thing to collect. Other keys and items make no difference, and are left out.
  struct Pickup {
    std::span<const Pos> cells;
    bool touch = false;
    Index name = -1;        ///< for a key
    Index spent_bit = -1;   ///< for a key that a door uses up
    Index wanted_bit = -1;  ///< for a thing to collect
    bool opens = false;
  };

  /// Throws InputError if the objective makes no sense on this map. The map and the ring must outlive the rules.
  Rules(const Map& map, const KeyRing& ring, const Objective& objective, bool walls_break);

  [[nodiscard]] Pos start() const { return start_; }
  /// Empty if collecting is all.
  [[nodiscard]] const std::vector<Pos>& goals() const { return goals_; }
  [[nodiscard]] const std::vector<Pickup>& pickups() const { return pickups_; }
  [[nodiscard]] Index wanted_count() const { return wanted_count_; }
  [[nodiscard]] const KeyRing& ring() const { return ring_; }
  /// The names that open a door, and that are on the map or in hand.
  [[nodiscard]] std::span<const Index> names_of(Index door) const { return names_of_door_[door]; }
  [[nodiscard]] bool may_spend_on(Index door) const { return door_bit_[door] >= 0; }
  /// Has some door both a spent name and a kept one? A key can then be wasted just by not fetching the other first.
  [[nodiscard]] bool has_mixed_door() const;
  /// The same rules, but keys of this name open nothing.
  [[nodiscard]] Rules without(Index name) const;

  [[nodiscard]] Holdings at_start() const;
  /// Where in a Holdings the things to collect begin.
  [[nodiscard]] std::size_t wanted_offset() const { return wanted_offset_; }
  [[nodiscard]] static bool has(const Holdings& held, Index bit) { return ((held[bit / 32] >> (bit % 32)) & 1) != 0; }
  [[nodiscard]] bool all_collected(const Holdings& held) const;
  /// Would picking it up change anything?
  [[nodiscard]] bool is_new(const Holdings& held, Index pickup) const;
  void take(Holdings& held, Index pickup) const;

  /// Has a key been spent on it, or is a kept key for it in hand?
  [[nodiscard]] bool is_open(const Holdings& held, Index door) const;
  [[nodiscard]] bool all_open(const Holdings& held, std::span<const Index> doors) const;
  /// Each choice of keys in hand that opens all of these doors. If they are open, that is one empty choice.
  [[nodiscard]] std::vector<Spends> ways_to_open(const Holdings& held, std::span<const Index> doors) const;
  void spend(Holdings& held, const Spends& spends) const;

 private:
  void choose_targets(const Objective& objective, bool walls_break);
  void list_doors(Index banned);

  const Map& map_;
  const KeyRing& ring_;
  Pos start_;
  std::vector<Pos> goals_;
  std::vector<Pickup> pickups_;
  Groups<> names_of_door_;
  std::vector<Index> door_bit_;
  std::optional<Collect> collect_;
  Index wanted_count_ = 0;
  std::size_t wanted_offset_ = 0;
};

}  // namespace gridreach::detail
