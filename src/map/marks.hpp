// The marks of a map: starts, goals, items, keys, doors, links, switches, blocks and thin walls, among others.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>
#include "map/terrain.hpp"

namespace gridreach::detail {

/// A step between neighbours that a thin wall blocks permanently, in both directions. One end may be just off the map.
struct ClosedStep {
  Pos first, second;  ///< in scan order
  friend auto operator<=>(const ClosedStep&, const ClosedStep&) = default;
};

/// Describes a link with no destination. The link's `to` is its own cell, and a player who takes it can never move
/// again.
struct DeadEnd {
  std::string why;                  ///< a sentence that names the link and says where it should lead
  bool is_cut = false;              ///< its destination is in a level that was not requested, so it is not an error
  std::optional<Pos> closed_end{};  ///< if this cell is opened, another link leads there and replaces this one
};

/// A mark that lies outside the map in the level editor's file.
struct MarkOffMap {
  enum class Kind : std::uint8_t { start, goal, item, key, target };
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
  std::vector<Block> blocks;
  std::vector<Target> targets;
  std::vector<Plate> plates;
  std::vector<Hole> holes;
  std::vector<Deadly> deadly;
  /// The doors from this index on stand for deadly cells, and any one of their `needs` is enough. See hazards.hpp.
  std::size_t first_deadly_door = SIZE_MAX;
  std::set<std::string> turned_to_void;  ///< for a search; such as "holes", for its explanations
  std::vector<std::string> spent;
  std::set<std::string> is_spent;            ///< the same names, for fast lookup
  std::vector<ClosedStep> closed_steps;      ///< sorted
  std::map<std::size_t, DeadEnd> dead_ends;  ///< keyed by index in `links`
  std::vector<MarkOffMap> off_map;
};

/// These validate an argument as Map's methods do, and throw UsageError.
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

/// The index of the first door on a cell, or -1. O(doors).
Index door_at(const Map& map, Pos at);

inline bool is_deadly_door(const Map& map, Index door) {
  return static_cast<std::size_t>(door) >= MapAccess::marks(map).first_deadly_door;
}

/// Can a door, a hole or a deadly cell close one of its open cells?
inline bool may_shut_cells(const Map& map) {
  return !map.doors().empty() || !map.holes().empty() || !map.deadly().empty();
}

/// Does it have blocks, targets, plates or ice? Only the searches in play/motion/ know their rules.
bool has_motion(const Map& map);

/// Null if the link with this index has a destination.
const DeadEnd* dead_end_of(const Map& map, std::size_t link);
/// False if the dead end is cut and its link is not forced, or if its `closed_end` has since been opened.
bool is_in_play(const Map& map, const Link& link, const DeadEnd& end);
/// The caller sets the link's `from`, its condition and `forced`.
void add_dead_end(Map& map, Link link, DeadEnd end);

const std::vector<ClosedStep>& closed_steps(const Map& map);
/// O(log steps).
bool is_closed(const Map& map, Pos from, Pos to);
/// Returns whether a thin wall separates these neighbours, for the purpose of `touch` or of a diagonal step that passes
/// one of them.
bool has_thin_wall_between(const Map& map, Pos from, Pos to);
/// The two ends of each step may be in either order.
void close_steps(Map& map, const std::vector<ClosedStep>& steps);

/// Calls `visit` with each cell, on the map or just off it, from which a key, an item or a switch is in reach.
template <class Pickup, class Visit>
void for_each_pickup_cell(const Map& map, const Pickup& pickup, const Visit& visit) {
  for (const Pos at : pickup.cells) {
    visit(at);
    for (int side = 0; pickup.touch && side < 4; ++side) {
      if (!has_thin_wall_between(map, at, beside(at, side))) visit(beside(at, side));
    }
  }
}

}  // namespace gridreach::detail
