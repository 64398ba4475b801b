// The rules of play that route and check share: how keys, doors, switches and items change what a player holds.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "play/inventory.hpp"
#include "play/mark_index.hpp"
#include "play/special_links.hpp"
#include "play/targets.hpp"

namespace gridreach::detail {

/// The keys of one name that are used up on one door.
struct Spend {
  Index door, name, count = 1;
  bool operator==(const Spend&) const = default;
};
using Spends = std::vector<Spend>;

/// Callbacks for the events on a cell. They are called in the order of the events.
struct PlayObserver {
  std::function<void(Index pickup)> picked_up{};
  std::function<void(Index switch_)> flipped{};
};

class Rules {
 public:
  using Doors = std::span<const Index>;

  /// The ring must outlive the rules.
  Rules(const KeyRing& ring, const Targets& targets);
  /// A copy of the rules in which no key or switch gives this name. The marks keep their indices.
  [[nodiscard]] Rules without(Index name) const;

  [[nodiscard]] const KeyRing& ring() const { return marks_.ring; }
  [[nodiscard]] Pos start() const { return start_; }
  /// False if the goals are only places to get back to.
  [[nodiscard]] bool winning_ends_play() const { return winning_ends_play_; }
  /// The marks that can affect the result, simplified for a player who can hold only the names that are on the map or
  /// held at the start. There are no goals if the objective is only to collect.
  [[nodiscard]] const MarksInPlay& marks() const { return marks_; }
  [[nodiscard]] const Locks& locks() const { return marks_.locks; }
  /// Are keys of this name consumed on use, and does some door accept them?
  [[nodiscard]] bool is_used_up(Index name) const { return names_[name].is_used_up; }
  /// True if holding more never blocks a path, and keys are lost only by spending them on doors. This ignores forced
  /// links.
  [[nodiscard]] bool is_monotone() const { return is_monotone_; }

  /// A "thing" is a pickup that the objective requires. These give the number of things, and a pickup's index among the
  /// things (-1 if it is not one).
  [[nodiscard]] Index things() const { return things_; }
  [[nodiscard]] Index thing_of(Index pickup) const { return effects_[pickup].thing; }

  /// The inventory before anything on the start cell is picked up.
  [[nodiscard]] Inventory at_start() const;
  [[nodiscard]] bool all_collected(const Inventory& held) const { return held.count_collected() == things_; }
  /// Does the condition of one of these goals hold? Also true if the objective has no goal.
  [[nodiscard]] bool is_at_goal(const Inventory& held, std::span<const Index> goals) const;
  [[nodiscard]] bool is_won(const Inventory& held, std::span<const Index> goals) const {
    return all_collected(held) && is_at_goal(held, goals);
  }

  /// Would the pickup give a key, if its condition held?
  [[nodiscard]] bool has_key_left(const Inventory& held, Index pickup) const;
  /// Would the pickup give a key or count as collected, if its condition held?
  [[nodiscard]] bool has_something_left(const Inventory& held, Index pickup) const;
  /// Would picking it up change anything now?
  [[nodiscard]] bool is_new(const Inventory& held, Index pickup) const {
    return has_something_left(held, pickup) && marks_.pickups[pickup].condition.holds(held.counts());
  }
  [[nodiscard]] bool any_new(const Inventory& held, std::span<const Index> pickups) const;
  /// Would the pickup now give a kept (reusable) key that some door or condition needs?
  [[nodiscard]] bool opens_more(const Inventory& held, Index pickup) const;
  /// Applies the pickup. Does nothing unless is_new() is true.
  void take(Inventory& held, Index pickup) const;
  /// Applies the effects of arriving on a node: first the pickups, then the forced switches.
  void arrive(Inventory& held, const NodeMarks& here, const PlayObserver& observer = {}) const;

  /// Can the player choose to flip this switch now? False for a forced switch.
  [[nodiscard]] bool can_flip(const Inventory& held, Index switch_) const;
  /// Flips the switch, and then tries the node's pickups again.
  void flip(Inventory& held, Index switch_, const NodeMarks& here, const PlayObserver& observer = {}) const;

  /// Have keys been spent on the door?
  [[nodiscard]] bool was_unlocked(const Inventory& held, Index door) const {
    return opened_flag_[door] >= 0 && held.has_flag(opened_flag_[door]);
  }
  /// Can the door be entered without spending a key?
  [[nodiscard]] bool is_open(const Inventory& held, Index door) const;
  [[nodiscard]] bool all_open(const Inventory& held, Doors doors) const;
  /// Lists each choice of keys to spend that lets the player enter all of `doors`. `inside` are the doors that the
  /// player already stands in. If no key is needed, the result is one empty choice.
  [[nodiscard]] std::vector<Spends> ways_to_open(const Inventory& held, Doors doors, Doors inside = {}) const;
  /// Are these keys in hand, and would all of these doors be open once they were spent?
  [[nodiscard]] bool would_open(Inventory held, const Spends& spends, Doors doors) const;
  void spend(Inventory& held, const Spends& spends) const;

  /// Lists each choice of keys to spend to take a special link from a node of `marks`. Empty if the link cannot be
  /// taken.
  [[nodiscard]] std::vector<Spends> ways_to_take_link(const PlayState& from, const SpecialLink& special_link,
                                                      const MarkIndex& marks) const;
  /// Is one of these links from the player's node forced and usable now? If so, the player's only moves are forced
  /// links.
  [[nodiscard]] bool must_take_link(const PlayState& state, std::span<const SpecialLink> special_links,
                                    const MarkIndex& marks) const;

 private:
  struct Name {
    bool matters = false;
    bool is_used_up = false;
    bool can_be_lost = false;  ///< a key or a switch can remove it
    Index most = 0;            ///< the count is capped here, since higher counts would only add states
  };
  /// What picking something up does to an Inventory.
  struct Effect {
    bool changes_keys = false;
    Index taken_flag = -1;  ///< set only if the key count cannot show that this pickup was taken
    Index thing = -1;
  };

  void drop_what_cannot_matter();
  void classify_names();
  void lay_out_inventory();
  [[nodiscard]] bool find_if_monotone() const;
  void pick_up(Inventory& held, std::span<const Index> pickups, const PlayObserver& observer) const;

  MarksInPlay marks_;
  Pos start_;
  std::optional<Collect> collect_;
  bool winning_ends_play_;
  Index banned_ = -1;
  bool is_monotone_ = true;
  std::vector<Name> names_;
  std::vector<Effect> effects_;     // by pickup
  std::vector<Index> opened_flag_;  // by door; -1 if no key is ever spent on it
  Index flags_ = 0, things_ = 0;
};

}  // namespace gridreach::detail
