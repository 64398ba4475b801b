#include "play/targets.hpp"

#include "base/spelling.hpp"
#include "base/words.hpp"
#include "map/origin.hpp"
#include "map/sources.hpp"

namespace gridreach::detail {
namespace {

const MarkOffMap* first_off_map(const Map& map, MarkOffMap::Kind kind) {
  const std::vector<MarkOffMap>& all = MapAccess::marks(map).off_map;
  const auto found = std::ranges::find(all, kind, &MarkOffMap::kind);
  return found == all.end() ? nullptr : &*found;
}

Pos start_of(const Objective& objective, const KeyRing& ring) {
  const Map& map = ring.map();
  if (const MarkOffMap* start = first_off_map(map, MarkOffMap::Kind::start); start != nullptr && !objective.start)
    throw InputError(cat(about(map), start->label, " is off the map; move it, or name a start with ", option("start")));
  if (!objective.start && map.starts().size() != 1) {
    throw InputError(cat(about(map), "the map has ",
                         map.starts().empty() ? "no start" : "starts at " + place_names(map, map.starts(), 4, " and "),
                         ", but exactly one is needed; give it as row,col (", option("start"), ')'));
  }
  const Pos start = objective.start ? *objective.start : map.starts()[0];
  require_open_cell(map, start, ring.shut_cells(), "start");
  if (ring.needs_a_key_spent(start)) {
    throw InputError(
        cat(about(map), "the start ", place_name(map, start), " is a door that would use up a key; start beside it"));
  }
  return start;
}

std::vector<Goal> goals_for(const Objective& objective, const Map& map, bool walls_break, std::span<const Pos> ends) {
  if (ends.empty() && !objective.to) return map.goals();
  std::vector<Goal> goals;
  for (const Pos goal : ends.empty() ? std::span(&*objective.to, 1) : ends) {
    const bool broken_into = walls_break && map.contains(goal) && map.cell(goal) == Cell::wall;
    if (!broken_into) require_open_cell(map, goal, {}, "goal");
    goals.push_back({goal});
  }
  return goals;
}

}  // namespace

Targets targets_of(const Objective& objective, const KeyRing& ring, bool walls_break, std::span<const Pos> ends) {
  const Map& map = ring.map();
  Targets targets{start_of(objective, ring), goals_for(objective, map, walls_break, ends), objective.collect};
  using enum MarkOffMap::Kind;
  const MarkOffMap* missed = targets.goals.empty() ? first_off_map(map, goal) : nullptr;
  if (missed == nullptr) missed = first_off_map(map, target);
  const bool has_goal = !targets.goals.empty() || !map.targets().empty() || missed != nullptr;
  if (!has_goal && !objective.collect && origin_of(map).expects_goal) {
    throw InputError(cat(about(map),
                         "the legend has a rule for goals, and this level has no goal; add one, or say what ",
                         "finishes it with ", option("to"), " or ", option("collect")));
  }
  if (!has_goal) targets.collect = objective.collect.value_or(Collect::items);
  const bool keys = targets.collect == Collect::keys;
  if (missed == nullptr && targets.collect) missed = first_off_map(map, keys ? key : item);
  if (missed != nullptr) targets.off_map = missed->label + " is off the map, and cannot be reached";
  if (!has_goal && missed == nullptr && (keys ? map.keys().empty() : map.items().empty())) {
    throw InputError(cat(about(map), "there is nothing to reach or collect: the map has no goal and no ",
                         keys ? "keys" : "items", "; add one, or name a cell to reach (", option("to"), ')'));
  }
  return targets;
}

Targets targets_of_return(const Objective& objective, const KeyRing& ring) {
  if ((objective.to || objective.collect) && !origin_of(ring.map()).has_rules_of_0_1) {
    throw UsageError(cat(option("can_return"), " asks only about the way back to the start, so leave out ",
                         option(objective.to ? "to" : "collect")));
  }
  const Pos start = start_of(objective, ring);
  return {.start = start, .goals = {{start}}, .winning_ends_play = false};
}

}  // namespace gridreach::detail
