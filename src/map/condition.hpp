// Decides when a mark is active, and what opens a door. No other file reads a mark's names to decide that. Callers ask
// the mark's Condition or Lock, and pass in what they assume the player holds.
// In every function with a `count` parameter, `count(name)` is how many of that name the player holds. A KeyRing
// assigns the ids of names.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/groups.hpp"

namespace gridreach::detail {

inline constexpr Index most_of_a_name = 1'000'000'000;

struct NamedAmount {
  std::string_view name;
  Index count = 1;
};
/// An entry of `needs` or `unless`: "gear", or "coin*3". Throws UsageError.
NamedAmount parse_amount(std::string_view entry);

struct Amount {
  Index name, count;
};

/// Returns whether a player could ever hold the name.
using Available = std::function<bool(Index name)>;

/// A mark's `needs` and `unless`.
struct Condition {
  std::vector<Amount> needs{}, unless{};
  bool never_holds = false;  ///< if true, `needs` is kept only for messages
  bool needs_any = false;    ///< one of `needs` is enough, as for the names that make a deadly cell safe

  [[nodiscard]] bool always_holds() const { return needs.empty() && unless.empty() && !never_holds; }
  /// Like holds(), but ignores `unless`. It is monotonic: holding more never makes it false.
  template <class Count>
  [[nodiscard]] bool needs_are_met(const Count& count) const {
    for (const Amount& amount : needs) {
      if ((count(amount.name) >= amount.count) == needs_any) return needs_any && !never_holds;
    }
    return !needs_any && !never_holds;
  }
  template <class Count>
  [[nodiscard]] bool holds(const Count& count) const {
    for (const Amount& amount : unless) {
      if (count(amount.name) >= amount.count) return false;
    }
    return needs_are_met(count);
  }
  template <class Count>
  [[nodiscard]] std::vector<Amount> needs_not_met(const Count& count) const {
    if (needs_any && needs_are_met(count)) return {};
    std::vector<Amount> lacked = needs;
    std::erase_if(lacked, [&](const Amount& amount) { return count(amount.name) >= amount.count; });
    return lacked;
  }
  template <class Visit>
  void for_each_name(const Visit& visit) const {
    if (never_holds) return;
    for (const Amount& amount : needs) visit(amount.name);
    for (const Amount& amount : unless) visit(amount.name);
  }
  /// Simplifies the condition for a player who can hold only the available names.
  [[nodiscard]] Condition among(const Available& available) const;
};

/// A key name that opens a door.
struct Opener {
  Index name;
  bool spent;       ///< opening uses the keys up, and the door then stays unlocked
  Index count = 1;  ///< how many it takes; more than 1 only if they are spent
};

/// What a door requires: its condition and, if it takes keys, any one of its openers. It is a view into its Locks.
class Lock {
 public:
  Lock(std::span<const Opener> openers, bool keyed, const Condition& condition)
      : openers_(openers), keyed_(keyed), condition_(condition) {}

  [[nodiscard]] const Condition& condition() const { return condition_; }
  /// By ascending name.
  [[nodiscard]] std::span<const Opener> openers() const { return openers_; }
  [[nodiscard]] bool never_opens() const { return (keyed_ && openers_.empty()) || condition_.never_holds; }
  /// Empty unless the lock requires exactly one key of one name, and has no condition.
  [[nodiscard]] std::optional<Opener> only_opener() const {
    return openers_.size() == 1 && openers_[0].count == 1 && condition_.always_holds() ? std::optional(openers_[0])
                                                                                       : std::nullopt;
  }
  [[nodiscard]] bool may_spend() const { return std::ranges::any_of(openers_, &Opener::spent); }
  /// Returns whether both a spent key and a reusable key can open it. A player can then waste a key just by not
  /// fetching the reusable one first.
  [[nodiscard]] bool is_mixed() const { return may_spend() && !std::ranges::all_of(openers_, &Opener::spent); }

  // The next four functions consider only the keys, and ignore the condition.
  /// Unlocking may use up a key.
  template <class Count>
  [[nodiscard]] bool can_be_unlocked(const Count& count) const {
    for (const Opener& opener : openers_) {
      if (count(opener.name) >= opener.count) return true;
    }
    return !keyed_;
  }
  /// Returns the first held key that unlocks it and is not used up. A player who has such a key never spends another.
  template <class Count>
  [[nodiscard]] std::optional<Index> kept_key(const Count& count) const {
    for (const Opener& opener : openers_) {
      if (!opener.spent && count(opener.name) > 0) return opener.name;
    }
    return std::nullopt;
  }
  template <class Count>
  [[nodiscard]] bool is_unlocked_for_free(const Count& count) const {
    return !keyed_ || kept_key(count);
  }
  /// Calls `visit` with each opener of which enough keys are held, and which uses them up.
  template <class Count, class Visit>
  void for_each_key_to_spend(const Count& count, const Visit& visit) const {
    for (const Opener& opener : openers_) {
      if (opener.spent && count(opener.name) >= opener.count) visit(opener);
    }
  }

  template <class Count>
  [[nodiscard]] bool can_be_opened(const Count& count) const {
    return can_be_unlocked(count) && condition_.holds(count);
  }
  template <class Visit>
  void for_each_name(const Visit& visit) const {
    for (const Opener& opener : openers_) visit(opener.name);
    condition_.for_each_name(visit);
  }

 private:
  std::span<const Opener> openers_;
  bool keyed_;
  const Condition& condition_;
};

/// The locks of a map's doors, followed by one lock for each link. A link's lock has only a condition.
/// A parameter named `door` is an index into this list.
class Locks {
 public:
  [[nodiscard]] Index size() const { return openers_.size(); }
  Lock operator[](Index door) const { return {openers_[door], keyed_[door] != 0, conditions_[condition_of_[door]]}; }
  void push_back(std::span<const Opener> openers, bool keyed, Condition condition);

  /// Returns whether any lock can use up a key. O(doors).
  [[nodiscard]] bool may_spend() const;
  /// Simplifies the locks for a player who can hold only the available names.
  [[nodiscard]] Locks among(const Available& available) const;

 private:
  Groups<Opener> openers_;
  std::vector<std::uint8_t> keyed_;
  std::vector<std::size_t> condition_of_;
  std::vector<Condition> conditions_;  // the first always holds
};

}  // namespace gridreach::detail
