#include "play/locked_doors.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "base/words.hpp"
#include "map/marks.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {
namespace {

// Finds what lies beyond the flooded area for a player who can force any door open. It uses the paths that force the
// fewest doors.
class ForcedWays {
 public:
  explicit ForcedWays(const KeyFlood& flood)
      : layout_(flood.layout()),
        marks_(flood.marks()),
        best_(flood.best()),
        doors_forced_(layout_.size(), INT64_MAX),
        last_forced_(layout_.size()),
        nearest_giver_(marks_.ring.size()) {
    search();
  }

  // The place of the nearest key or switch that gives one of these names; 0 if there is none or it is unreachable.
  [[nodiscard]] Place nearest_giver(const std::vector<Index>& names) const {
    Place nearest = 0;
    for (const Index name : names) {
      if (doors_forced_[nearest_giver_[name]] < doors_forced_[nearest]) nearest = nearest_giver_[name];
    }
    return nearest;
  }

  // The first cell of each shut door on the path to the place, in path order.
  [[nodiscard]] std::vector<Pos> doors_before(Place place) const {
    std::vector<Place> way;
    for (; place != 0; place = last_forced_[place]) way.push_back(place);
    note_work(std::ssize(way));
    std::ranges::reverse(way);
    std::vector<Pos> cells;
    std::unordered_set<Index> listed;
    for (const Place step : way) {
      for (const Index door : layout_.marks().doors(step)) {
        if (!best_.is_open(door) && listed.insert(door).second) cells.push_back(marks_.ring.cell_of_lock(door));
      }
    }
    return cells;
  }

 private:
  // A 0-1 BFS from the doors at the edge of the flooded area. A step costs 1 if it forces a door, and 0 otherwise.
  void search() {
    std::deque<Place> queue;
    for (Place place = 1; place < layout_.size(); ++place) {
      if (!best_.has_met(place)) continue;
      doors_forced_[place] = best_.has_reached(place) ? 0 : 1;
      if (!best_.has_reached(place)) queue.push_back(place);
    }
    std::vector<bool> done(layout_.size());
    while (!queue.empty()) {
      const Place place = queue.front();
      queue.pop_front();
      if (done[place]) continue;
      done[place] = true;
      note_work(4);
      note_givers_at(place);
      for (const Place next : layout_.arcs()[place]) offer_step(place, next, queue);
    }
  }

  void note_givers_at(Place place) {
    const auto note = [&](Index name) {
      if (nearest_giver_[name] == 0) nearest_giver_[name] = place;
    };
    for (const Index pickup : layout_.marks().pickups(place)) {
      if (marks_.pickups[pickup].is_key() && !best_.has_taken(pickup)) note(marks_.pickups[pickup].name);
    }
    for (const Index switch_ : layout_.marks().switches(place))
      std::ranges::for_each(marks_.switches[switch_].toggles, note);
  }

  void offer_step(Place from, Place to, std::deque<Place>& queue) {
    const MarkIndex& marks = layout_.marks();
    const bool forces = !best_.all_open(to) && !std::ranges::equal(marks.doors(to), marks.doors(from));
    const Index forced = doors_forced_[from] + (forces ? 1 : 0);
    if (forced >= doors_forced_[to]) return;
    doors_forced_[to] = forced;
    last_forced_[to] = best_.all_open(from) ? last_forced_[from] : from;
    forces ? queue.push_back(to) : queue.push_front(to);
  }

  const Layout& layout_;
  const MarksInPlay& marks_;
  const BestCase& best_;
  std::vector<Index> doors_forced_;   // by place
  std::vector<Place> last_forced_;    // by place: the last door cell before it on its path, or 0
  std::vector<Place> nearest_giver_;  // by name; 0 if none
};

std::vector<Index> doors_met_and_shut(const KeyFlood& flood) {
  std::vector<Index> doors;
  for (Place place = 1; place < flood.layout().size(); ++place) {
    if (!flood.best().has_met(place)) continue;
    std::ranges::copy_if(flood.layout().marks().doors(place), std::back_inserter(doors),
                         [&](Index door) { return !flood.best().is_open(door); });
  }
  std::ranges::stable_sort(doors);
  doors.erase(std::ranges::unique(doors).begin(), doors.end());
  return doors;
}

// By name: how many keys a player would hold after reaching every key and switch that gives it.
std::vector<Index> most_keys_obtainable(const MarksInPlay& marks) {
  std::vector<Index> most(marks.ring.size());
  for (Index name = 0; name < marks.ring.size(); ++name) most[name] = marks.ring.held(name);
  const auto top_up = [&](Index name) { most[name] = std::max<Index>(most[name], 1); };
  for (const SwitchInPlay& switch_ : marks.switches) std::ranges::for_each(switch_.toggles, top_up);
  for (const Pickup& pickup : marks.pickups) {
    if (pickup.again) top_up(pickup.name);
  }
  for (const Pickup& pickup : marks.pickups) {
    if (pickup.is_key() && !pickup.again) ++most[pickup.name];
  }
  return most;
}

}  // namespace

std::vector<LockedDoor> locked_doors(const KeyFlood& flood, Deadliness deadliness) {
  const KeyRing& ring = flood.marks().ring;
  std::vector<Index> shut = doors_met_and_shut(flood);
  if (deadliness == Deadliness::left_out)
    std::erase_if(shut, [&](Index door) { return door < ring.lock_of_link(0) && is_deadly_door(ring.map(), door); });
  if (shut.empty()) return {};
  const std::vector<Index> most = most_keys_obtainable(flood.marks());
  const auto at_most = [&](Index name) { return most[name]; };
  const ForcedWays ways(flood);

  std::vector<LockedDoor> locked;
  for (const Index door : shut) {
    using enum LockedDoor::Reason;
    const Lock lock = ring.locks()[door];
    const std::vector<Amount> lacked = lock.condition().needs_not_met(flood.best().counts());
    std::vector<Index> names;  // the names that the reason refers to
    for (const Opener& opener : lock.openers()) names.push_back(opener.name);
    if (!lacked.empty()) names = {lacked[0].name};
    const bool is_on_map = lacked.empty() ? lock.can_be_unlocked(at_most) : most[names[0]] >= lacked[0].count;
    const Place giver = is_on_map ? ways.nearest_giver(names) : 0;
    const LockedDoor::Reason out_of_reach = is_on_map ? sealed : missing;
    const bool is_link = door >= ring.lock_of_link(0);
    locked.push_back({ring.cell_of_lock(door), is_link ? std::vector<std::string>() : ring.map().doors()[door].keys,
                      giver != 0 ? behind : out_of_reach, ways.doors_before(giver), ring.entries(lacked)});
  }
  std::ranges::stable_sort(locked, {}, &LockedDoor::at);
  return locked;
}

std::string describe_door(const Map& map, Index door, Pos at) {
  if (is_deadly_door(map, door)) return "the deadly cell at " + place_name(map, at);
  const std::string& label = map.doors()[door].label;
  return cat("the door at ", place_name(map, at), label.empty() ? "" : " (" + label + ")");
}

std::string why_locked(const Map& map, const LockedDoor& door) {
  const auto is_it = [&](const Door& one) {
    return one.cells.front() == door.at && one.keys == door.keys && (door.needs.empty() || !one.needs.empty());
  };
  const auto found = std::ranges::find_if(map.doors(), is_it);
  const std::string subject = found == map.doors().end() ? "the link at " + place_name(map, door.at)
                                                         : describe_door(map, found - map.doors().begin(), door.at);
  const bool is_deadly = found != map.doors().end() && is_deadly_door(map, found - map.doors().begin());
  if (door.keys.empty() && door.needs.empty()) return subject + (is_deadly ? " is in the way" : " has no key");
  const Index spends = found != map.doors().end() && door.needs.empty() ? found->spends : 1;
  const std::string needs = cat(subject, " needs ", spends > 1 ? cat(spends, " of ") : "",
                                door.needs.empty() ? list(door.keys, 6, " or ") : door.needs[0]);
  const bool wants_several = door.needs.empty() ? spends > 1 : parse_amount(door.needs[0]).count > 1;
  if (door.reason == LockedDoor::Reason::missing) {
    const std::string name = door.needs.empty() ? door.keys[0] : std::string(parse_amount(door.needs[0]).name);
    if (std::ranges::any_of(map.plates(),
                            [&](const Plate& plate) { return std::ranges::count(plate.gives, name) > 0; }))
      return needs + " from plates";
    return needs + (wants_several ? ", and the map has too few" : ", which is not on the map");
  }
  if (door.reason == LockedDoor::Reason::sealed) {
    return needs + (door.needs.empty() ? ", which is sealed off" : ", which cannot be obtained");
  }
  const auto is_a_door = [&](Pos at) {
    return std::ranges::any_of(map.doors(), [&](const Door& one) { return one.cells[0] == at; });
  };
  const auto shown = std::span(door.behind).first(std::min<std::size_t>(door.behind.size(), 6));
  const char* kind = std::ranges::all_of(shown, is_a_door)
                         ? "door"
                         : (std::ranges::any_of(shown, is_a_door) ? "doors and link" : "link");
  if (door.behind == std::vector{door.at}) return cat(needs, ", which is behind this same ", kind);
  return cat(needs, ", which lies behind the ", kind, door.behind.size() > 1 ? "s" : "", " at ",
             place_names(map, door.behind, 6, " then "));
}

}  // namespace gridreach::detail
