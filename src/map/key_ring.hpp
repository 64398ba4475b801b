// Assigns ids to a map's key names, and stores the starting keys and the locks of the doors and links.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "map/condition.hpp"
#include "map/moves.hpp"

namespace gridreach::detail {

class KeyRing {
 public:
  /// Names in `have` or `spend` that no mark uses are ignored. The map must outlive the ring.
  explicit KeyRing(const Map& map, const KeyNames& have = {}, const KeyNames& spend = {});

  [[nodiscard]] const Map& map() const { return map_; }
  /// Names are numbered in sorted order.
  [[nodiscard]] Index size() const { return std::ssize(names_); }
  [[nodiscard]] std::string name(Index id) const { return std::string(names_[id]); }
  /// Returns -1 for a name that the map does not use.
  [[nodiscard]] Index id(std::string_view name) const;
  [[nodiscard]] std::vector<Index> ids(const std::vector<std::string>& names) const;
  /// Formats each amount like "gear" or "coin*3".
  [[nodiscard]] std::vector<std::string> entries(const std::vector<Amount>& amounts) const;
  /// How many the player holds at the start.
  [[nodiscard]] Index held(Index id) const { return held_[id]; }
  [[nodiscard]] auto in_hand() const {
    return [this](Index id) { return held_[id]; };
  }
  [[nodiscard]] bool spent(Index id) const { return spent_[id]; }
  /// The highest count that any condition tests, and at least 1. Holding more than this changes no condition.
  [[nodiscard]] Index enough(Index id) const { return enough_[id]; }

  [[nodiscard]] const Locks& locks() const { return locks_; }
  [[nodiscard]] Index lock_of_link(Index link) const { return std::ssize(map_.doors()) + link; }
  /// A door's first cell, or a link's start.
  [[nodiscard]] Pos cell_of_lock(Index door) const;
  /// The mark must belong to the map.
  template <class Mark>
  [[nodiscard]] Condition condition_of(const Mark& mark) const {
    return {amounts(mark.needs), amounts(mark.unless)};
  }

  /// The holes, and the cells of the doors and deadly cells that the starting keys do not open, in scan order.
  [[nodiscard]] std::vector<Pos> shut_cells() const;
  /// For each link, whether its condition holds with the starting keys.
  [[nodiscard]] std::vector<bool> working_links() const;
  /// Returns whether the cell has a door that no reusable starting key unlocks.
  [[nodiscard]] bool needs_a_key_spent(Pos at) const;

 private:
  [[nodiscard]] std::vector<Amount> amounts(const std::vector<std::string>& entries) const;
  void set_starting_keys(const KeyNames& have);
  void add_locks();

  const Map& map_;
  std::vector<std::string_view> names_;
  std::vector<Index> held_, enough_;
  std::vector<bool> spent_;
  Locks locks_;
};

/// The moves for a question that picks nothing up. Doors that `have` does not open are closed, and links whose
/// condition it does not meet are left out.
Moves moves_with(const Map& map, Neighbourhood neighbourhood, const KeyNames& have);

/// The distinct names that the map's marks use. The views point into the map.
std::vector<std::string_view> sorted_key_names(const Map& map);

}  // namespace gridreach::detail
