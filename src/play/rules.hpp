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

/// One key used up on one door.
struct Spend {
  Index door, name;
  bool operator==(const Spend&) const = default;
};
using Spends = std::vector<Spend>;

/// Is told what happens on a cell, in order.
struct Witness {
  std::function<void(Index pickup)> picked_up{};
  std::function<void(Index switch_)> flipped{};
};

class Rules {
 public:
  using Doors = std::span<const Index>;

  /// The ring must outlive the rules.
  Rules(const KeyRing& ring, const Targets& targets);
  /// The same rules, but there are no keys of this name, and no switch gives it. The marks keep their numbers.
  [[nodiscard]] Rules without(Index name) const;

  [[nodiscard]] const KeyRing& ring() const { return marks_.ring; }
  [[nodiscard]] Pos start() const { return start_; }
  /// False if the goals are only places to get back to.
  [[nodiscard]] bool winning_ends_play() const { return winning_ends_play_; }
  /// Those that can make a difference, as they are to a player who can hold only the names that are on the map or in
  /// hand. There is no goal if collecting is all.
  [[nodiscard]] const MarksInPlay& marks() const { return marks_; }
  [[nodiscard]] const Locks& locks() const { return marks_.locks; }
  /// Is it spent, and does some door take it?
  [[nodiscard]] bool is_used_up(Index name) const { return names_[name].is_used_up; }
  /// Holding more never closes a way, and nothing is lost but by spending it on a door. Forced links aside.
  [[nodiscard]] bool is_monotone() const { return is_monotone_; }

  /// How many things are to be collected, and which of them a pickup is, or -1.
  [[nodiscard]] Index things() const { return things_; }
  [[nodiscard]] Index thing_of(Index pickup) const { return effects_[pickup].thing; }

  /// Before anything at the start is picked up.
  [[nodiscard]] Inventory at_start() const;
  [[nodiscard]] bool all_collected(const Inventory& held) const { return held.count_collected() == things_; }
  /// Does one of these goals work? True if there is none to reach.
  [[nodiscard]] bool is_at_goal(const Inventory& held, std::span<const Index> goals) const;
  [[nodiscard]] bool is_won(const Inventory& held, std::span<const Index> goals) const {
    return all_collected(held) && is_at_goal(held, goals);
  }

  /// Would it give a key, if its condition held?
  [[nodiscard]] bool has_key_left(const Inventory& held, Index pickup) const;
  /// Would it give a key or be collected, if its condition held?
  [[nodiscard]] bool has_something_left(const Inventory& held, Index pickup) const;
  /// Would picking it up change anything now?
  [[nodiscard]] bool is_new(const Inventory& held, Index pickup) const {
    return has_something_left(held, pickup) && marks_.pickups[pickup].condition.holds(held.counts());
  }
  [[nodiscard]] bool any_new(const Inventory& held, std::span<const Index> pickups) const;
  /// Would it now give a kept key that something asks for?
  [[nodiscard]] bool opens_more(const Inventory& held, Index pickup) const;
  /// If it is new.
  void take(Inventory& held, Index pickup) const;
  /// Pickups, and then forced switches.
  void arrive(Inventory& held, const NodeMarks& here, const Witness& witness = {}) const;

  /// By the player's choice.
  [[nodiscard]] bool can_flip(const Inventory& held, Index switch_) const;
  /// And tries the pickups again.
  void flip(Inventory& held, Index switch_, const NodeMarks& here, const Witness& witness = {}) const;

  /// Can it be entered without spending a key?
  [[nodiscard]] bool is_open(const Inventory& held, Index door) const;
  [[nodiscard]] bool all_open(const Inventory& held, Doors doors) const;
  /// Each choice of keys in hand that lets a player who is in the doors `inside` enter all of these. If they are open,
  /// that is one empty choice.
  [[nodiscard]] std::vector<Spends> ways_to_open(const Inventory& held, Doors doors, Doors inside = {}) const;
  /// Are these keys in hand, and would all of these doors be open once they were spent?
  [[nodiscard]] bool would_open(Inventory held, const Spends& spends, Doors doors) const;
  void spend(Inventory& held, const Spends& spends) const;

  /// Each way to take a special link from a node of this index; none if it does not work.
  [[nodiscard]] std::vector<Spends> ways_to_special_link(const PlayState& from, const SpecialLink& special_link,
                                                         const MarkIndex& marks) const;
  /// Does one of these special links, from the player's node, leave no move but such a special link?
  [[nodiscard]] bool is_caught(const PlayState& state, std::span<const SpecialLink> special_links,
                               const MarkIndex& marks) const;

 private:
  struct Name {
    bool matters = false;
    bool is_used_up = false;
    bool can_be_lost = false;  ///< to a key or a switch
    Index most = 0;            ///< no more are counted, since more would only make more states
  };
  /// What picking something up does to an Inventory.
  struct Effect {
    bool changes_hand = false;
    Index taken_flag = -1;  ///< where the count cannot show that this one was taken
    Index thing = -1;
  };

  void drop_what_cannot_matter();
  void study_names();
  void lay_out_inventory();
  [[nodiscard]] bool find_if_monotone() const;
  void pick_up(Inventory& held, std::span<const Index> pickups, const Witness& witness) const;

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
