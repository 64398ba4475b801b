// A map's key names as numbers, with the keys in hand at the start and the locks of its doors and links.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "map/condition.hpp"
#include "map/moves.hpp"

namespace gridreach::detail {

class KeyRing {
 public:
  /// Names in `have` or `spend` that no mark has are passed over. The map must outlive the ring.
  explicit KeyRing(const Map& map, const KeyNames& have = {}, const KeyNames& spend = {});

  [[nodiscard]] const Map& map() const { return map_; }
  /// Names are numbered in sorted order.
  [[nodiscard]] Index size() const { return std::ssize(names_); }
  [[nodiscard]] std::string name(Index id) const { return std::string(names_[id]); }
  /// -1 for a name that the map lacks.
  [[nodiscard]] Index id(std::string_view name) const;
  [[nodiscard]] std::vector<Index> ids(const std::vector<std::string>& names) const;
  /// Each as "gear", or "coin*3".
  [[nodiscard]] std::vector<std::string> entries(const std::vector<Amount>& amounts) const;
  /// How many are in hand at the start.
  [[nodiscard]] Index held(Index id) const { return held_[id]; }
  [[nodiscard]] auto in_hand() const {
    return [this](Index id) { return held_[id]; };
  }
  [[nodiscard]] bool spent(Index id) const { return spent_[id]; }
  /// No condition tells more than this many from this many. It is at least 1.
  [[nodiscard]] Index enough(Index id) const { return enough_[id]; }

  [[nodiscard]] const Locks& locks() const { return locks_; }
  [[nodiscard]] Index lock_of_link(Index link) const { return std::ssize(map_.doors()) + link; }
  /// A door's first cell, or a link's start.
  [[nodiscard]] Pos cell_of_lock(Index door) const;
  /// Of one of the map's marks.
  template <class Mark>
  [[nodiscard]] Condition condition_of(const Mark& mark) const {
    return {amounts(mark.needs), amounts(mark.unless)};
  }

  /// The cells of the doors that the keys in hand do not open, in scan order.
  [[nodiscard]] std::vector<Pos> shut_cells() const;
  /// By link: does its condition hold with the keys in hand?
  [[nodiscard]] std::vector<bool> working_links() const;
  /// Is there a door here that no key in hand opens without being used up?
  [[nodiscard]] bool needs_a_key_spent(Pos at) const;

 private:
  [[nodiscard]] std::vector<Amount> amounts(const std::vector<std::string>& entries) const;
  void fill_hand(const KeyNames& have);
  void add_locks();

  const Map& map_;
  std::vector<std::string_view> names_;
  std::vector<Index> held_, enough_;
  std::vector<bool> spent_;
  Locks locks_;
};

/// The moves of a question that picks nothing up: doors that `have` does not open are shut, and links that it does not
/// make work are left out.
Moves moves_with(const Map& map, Neighbourhood neighbourhood, const KeyNames& have);

/// Each name that any mark has, once. They refer to the map.
std::vector<std::string_view> sorted_key_names(const Map& map);

}  // namespace gridreach::detail
