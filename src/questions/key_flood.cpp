#include "questions/key_flood.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "map/words.hpp"

namespace gridreach::detail {

KeyFlood::KeyFlood(const Locks& locks, std::span<const Node> sources)
    : locks_(locks),
      sphere_of_(locks.graph.size(), -1),
      shut_doors_(locks.graph.size()),
      met_(locks.graph.size()),
      opened_(locks.map.doors().size()),
      found_(locks.ring.size()),
      taken_(locks.map.items().size()) {
  for (Node node = 1; node < locks.graph.size(); ++node) shut_doors_[node] = std::ssize(locks.doors_at[node]);
  for (Index name = 0; name < locks.ring.size(); ++name) {
    if (locks.ring.held(name) > 0) use(name);
  }
  for (const Node node : sources) meet(node);
  while (!pending_.empty()) flood_sphere();
}

void KeyFlood::meet(Node node) {
  if (!met_[node] && shut_doors_[node] == 0) pending_.push_back(node);
  met_[node] = true;
}

void KeyFlood::use(Index name) {
  for (const Index door : locks_.doors_of_name[name]) {
    if (opened_[door]) continue;
    opened_[door] = true;
    for (const Node node : locks_.nodes_of_door[door]) {
      if (--shut_doors_[node] == 0 && met_[node]) pending_.push_back(node);
    }
  }
}

void KeyFlood::flood_sphere() {
  Sphere& sphere = spheres_.emplace_back();
  std::vector<Index> new_names;
  while (!pending_.empty()) {
    const Node node = pending_.back();
    pending_.pop_back();
    sphere_of_[node] = std::ssize(spheres_) - 1;
    sphere.cells += locks_.graph.cells(node);
    for (const Index item : locks_.items_at[node]) {
      if (!taken_[item]) ++sphere.items;
      taken_[item] = true;
    }
    for (const Index key : locks_.keys_at[node]) {
      const Index name = locks_.name_of_key[key];
      if (!found_[name]) new_names.push_back(name);
      found_[name] = true;
    }
    for (const Node next : locks_.graph.next(node)) meet(next);
  }
  std::ranges::sort(new_names);
  for (const Index name : new_names) {
    sphere.keys.push_back(locks_.ring.name(name));
    use(name);
  }
}

// What a walker who could force any door would find past the flood, by ways that force the fewest doors.
struct KeyFlood::WaysBeyond {
  std::vector<Index> doors_forced;  // by node
  std::vector<Node> last_forced;    // by node: the last door cell before it on its way, or 0
  std::vector<Node> nearest_key;    // by name; 0 if none
};

KeyFlood::WaysBeyond KeyFlood::ways_beyond() const {
  const Index nodes = locks_.graph.size();
  WaysBeyond ways{std::vector<Index>(nodes, INT64_MAX), std::vector<Node>(nodes),
                  std::vector<Node>(locks_.ring.size())};
  std::deque<Node> queue;
  for (Node node = 1; node < nodes; ++node) {
    if (!met_[node]) continue;
    ways.doors_forced[node] = sphere_of_[node] < 0 ? 1 : 0;
    if (sphere_of_[node] < 0) queue.push_back(node);
  }
  std::vector<bool> done(nodes);
  while (!queue.empty()) {
    const Node node = queue.front();
    queue.pop_front();
    if (done[node]) continue;
    done[node] = true;
    for (const Index key : locks_.keys_at[node]) {
      if (Node& nearest = ways.nearest_key[locks_.name_of_key[key]]; nearest == 0) nearest = node;
    }
    for (const Node next : locks_.graph.next(node)) {
      const bool forces = shut_doors_[next] > 0 && !std::ranges::equal(locks_.doors_at[next], locks_.doors_at[node]);
      const Index forced = ways.doors_forced[node] + (forces ? 1 : 0);
      if (forced >= ways.doors_forced[next]) continue;
      ways.doors_forced[next] = forced;
      ways.last_forced[next] = shut_doors_[node] > 0 ? node : ways.last_forced[node];
      forces ? queue.push_back(next) : queue.push_front(next);
    }
  }
  return ways;
}

std::vector<LockedDoor> KeyFlood::locked_doors() const {
  const std::vector<Door>& doors = locks_.map.doors();
  std::vector<Index> shut;
  for (Index door = 0; door < std::ssize(doors); ++door) {
    const auto was_met = [&](Node node) { return met_[node]; };
    if (!opened_[door] && std::ranges::any_of(locks_.nodes_of_door[door], was_met)) shut.push_back(door);
  }
  if (shut.empty()) return {};

  const WaysBeyond ways = ways_beyond();
  const auto doors_before = [&](Node node) {
    std::vector<Index> backward;
    for (; node != 0; node = ways.last_forced[node]) {
      backward.insert(backward.end(), locks_.doors_at[node].rbegin(), locks_.doors_at[node].rend());
    }
    std::vector<Pos> in_the_way;
    std::unordered_set<Index> listed;
    for (auto door = backward.rbegin(); door != backward.rend(); ++door) {
      if (!opened_[*door] && listed.insert(*door).second) in_the_way.push_back(doors[*door].cells.front());
    }
    return in_the_way;
  };
  std::vector<bool> on_map(locks_.ring.size());
  for (const Index name : locks_.name_of_key) on_map[name] = true;

  std::vector<LockedDoor> locked;
  for (const Index door : shut) {
    using enum LockedDoor::Reason;
    LockedDoor& entry = locked.emplace_back(LockedDoor{doors[door].cells.front(), doors[door].keys, missing, {}});
    Node nearest = 0;
    for (const Index name : locks_.names_of_door[door]) {
      if (on_map[name]) entry.reason = sealed;
      if (ways.doors_forced[ways.nearest_key[name]] < ways.doors_forced[nearest]) nearest = ways.nearest_key[name];
    }
    if (nearest != 0) entry.reason = behind;
    entry.behind = doors_before(nearest);
  }
  std::ranges::stable_sort(locked, {}, &LockedDoor::at);
  return locked;
}

std::vector<std::string> KeyFlood::missed(const Rules& rules) const {
  const auto reached = [&](Pos at) { return sphere_of_[locks_.graph.node_at(at)] >= 0; };
  std::vector<std::string> names;
  if (!rules.goals().empty() && std::ranges::none_of(rules.goals(), reached))
    names.push_back(cat("the goal at ", rules.goals()[0]));
  for (const Rules::Pickup& pickup : rules.pickups()) {
    bool found = pickup.wanted_bit < 0;
    for_each_pickup_cell(pickup, [&](Pos at) { found = found || reached(at); });
    if (!found) names.push_back(cat(pickup.name < 0 ? "the item at " : "the key at ", pickup.cells[0]));
  }
  return names;
}

std::string describe_door(const Map& map, Index door, Pos at) {
  const std::string& label = map.doors()[door].label;
  return cat("the door at ", at, label.empty() ? "" : " (" + label + ")");
}

std::string why_locked(const Map& map, const LockedDoor& door) {
  const auto is_it = [&](const Door& one) { return one.cells.front() == door.at && one.keys == door.keys; };
  const std::string subject =
      describe_door(map, std::ranges::find_if(map.doors(), is_it) - map.doors().begin(), door.at);
  if (door.keys.empty()) return subject + " has no key";
  const std::string needs = cat(subject, " needs ", list(door.keys, 6, " or "));
  if (door.reason == LockedDoor::Reason::missing) return needs + ", which is not on the map";
  if (door.reason == LockedDoor::Reason::sealed) return needs + ", which is sealed off";
  if (door.behind == std::vector{door.at}) return needs + ", which lies behind this very door";
  return cat(needs, ", which lies behind the door", door.behind.size() > 1 ? "s" : "", " at ",
             list(door.behind, 6, " then "));
}

}  // namespace gridreach::detail
