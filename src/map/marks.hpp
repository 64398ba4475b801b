// What lies on a map's cells.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>
#include "map/terrain.hpp"

namespace gridreach::detail {

/// A step between neighbours that a thin wall closes for good, both ways. One end may be just off the map.
struct ClosedStep {
  Pos first, second;  ///< in scan order
  friend auto operator<=>(const ClosedStep&, const ClosedStep&) = default;
};

/// What is known of a link that leads nowhere. Its `to` is its own cell, and whoever takes it can never move again.
struct DeadEnd {
  std::string why;                  ///< a sentence that names the link and says where it should lead
  bool is_cut = false;              ///< its far end is in a level that was not asked for, so it is no fault
  std::optional<Pos> closed_end{};  ///< if this cell is opened, another link leads there and this one is gone
};

/// A mark that its editor has off the map.
struct MarkOffMap {
  enum class Kind : std::uint8_t { start, goal, item, key };
  Kind kind;
  std::string label;
};

struct Marks {
  std::vector<Pos> starts;
  std::vector<Goal> goals;
  std::vector<Item> items;
  std::vector<Key> keys;
  std::vector<Door> doors;
  std::vector<Link> links;
  std::vector<Switch> switches;
  std::vector<std::string> spent;
  std::set<std::string> is_spent;            ///< the same
  std::vector<ClosedStep> closed_steps;      ///< sorted
  std::map<std::size_t, DeadEnd> dead_ends;  ///< by their places among the links
  std::vector<MarkOffMap> off_map;
};

/// Each throws UsageError, as a Map does when it is given one that is wrong.
void require_on_map(const Map& map, Pos at);
void require_name(const std::string& name);

/// Calls `visit` with each mark that can have `needs` and `unless`.
template <class Visit>
void for_each_mark(const Map& map, const Visit& visit) {
  const Marks& marks = MapAccess::marks(map);
  for (const Door& door : marks.doors) visit(door);
  for (const Link& link : marks.links) visit(link);
  for (const Key& key : marks.keys) visit(key);
  for (const Item& item : marks.items) visit(item);
  for (const Switch& switch_ : marks.switches) visit(switch_);
  for (const Goal& goal : marks.goals) visit(goal);
}

template <class Mark>
bool has_condition(const Mark& mark) {
  return !mark.needs.empty() || !mark.unless.empty();
}

/// Null if the link with this number has a far end.
const DeadEnd* dead_end_of(const Map& map, std::size_t link);
/// False for one that is cut and not forced, and for one whose closed end has been opened since.
bool is_in_play(const Map& map, const Link& link, const DeadEnd& end);
/// `link` has its near end, its condition and `forced`.
void add_dead_end(Map& map, Link link, DeadEnd end);

const std::vector<ClosedStep>& closed_steps(const Map& map);
/// O(log steps).
bool is_closed(const Map& map, Pos from, Pos to);
/// Does a thin wall stand between these neighbours, for a touch or for a diagonal step that passes one of them?
bool is_fenced_off(const Map& map, Pos from, Pos to);
/// The ends of each may be in either order.
void close_steps(Map& map, const std::vector<ClosedStep>& steps);

/// Calls `visit` with each cell, on the map or just off it, from which a key, an item or a switch is in reach.
template <class Pickup, class Visit>
void for_each_pickup_cell(const Map& map, const Pickup& pickup, const Visit& visit) {
  for (const Pos at : pickup.cells) {
    visit(at);
    for (int side = 0; pickup.touch && side < 4; ++side) {
      if (!is_fenced_off(map, at, beside(at, side))) visit(beside(at, side));
    }
  }
}

}  // namespace gridreach::detail
