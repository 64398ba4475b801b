// A map's marks in the form that the searches use. Key names are replaced by their ids in a KeyRing.
#pragma once

#include <span>
#include <vector>

#include "map/key_ring.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {

/// A key or an item.
struct Pickup {
  std::span<const Pos> cells;
  bool touch = false;
  Condition condition{};
  Index name = -1;  ///< for a key
  std::vector<Index> takes{};
  bool again = false;
  [[nodiscard]] bool is_key() const { return name >= 0; }
};

struct SwitchInPlay {
  std::span<const Pos> cells;
  bool touch = false;
  Condition condition{};
  std::vector<Index> toggles{}, takes{};
  bool forced = false;
};

struct GoalCell {
  Pos at;
  Condition condition{};
};

/// Each mark is identified by its index in its list.
struct MarksInPlay {
  /// Takes all the marks of the ring's map, but uses the given goals. The ring must outlive this.
  MarksInPlay(const KeyRing& of_ring, std::span<const Goal> with_goals);

  /// By name: does some key, switch or plate give it?
  [[nodiscard]] std::vector<bool> names_given() const;
  /// Simplifies the marks for a player who can hold only the available names.
  void narrow_to(const Available& available);
  /// Does any mark require that a name is not held (`unless`), or remove a name (`takes`)?
  [[nodiscard]] bool has_unless_or_takes() const;
  /// The cells that have a door or a goal, or from which something is picked up or flipped. May contain duplicates.
  [[nodiscard]] std::vector<Pos> cells() const;

  template <class Visit>
  void for_each_condition(const Visit& visit) const {
    for (Index door = 0; door < locks.size(); ++door) visit(locks[door].condition());
    for (const Pickup& pickup : pickups) visit(pickup.condition);
    for (const SwitchInPlay& switch_ : switches) visit(switch_.condition);
    for (const GoalCell& goal : goals) visit(goal.condition);
  }

  const KeyRing& ring;
  Locks locks;
  std::vector<Pickup> pickups;  ///< the keys, and then the items
  std::vector<SwitchInPlay> switches;
  std::vector<GoalCell> goals;
};

}  // namespace gridreach::detail
