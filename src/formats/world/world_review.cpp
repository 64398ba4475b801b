#include "formats/world/world_review.hpp"

#include <algorithm>

#include "base/near_miss.hpp"
#include "base/pack.hpp"
#include "base/words.hpp"
#include "formats/legend/legend_fields.hpp"
#include "formats/legend/places.hpp"
#include "formats/legend/review.hpp"

namespace gridreach::detail {
namespace {

// Empty cells outside every level do not count: they are void, whatever the legend says.
bool has_empty_cell(const Sheet& sheet) {
  bool found = false;
  sheet.empty.for_each([&](Pos at) { found = found || sheet.map.cell(at) != Cell::void_; });
  return found;
}

Texts doors_that_stay_shut(const Map& map) {
  constexpr std::size_t most_hints = 3;  // each hint scans all the names
  std::set<std::string> given;
  for (const Key& key : map.keys()) given.insert(key.name);
  for (const Switch& switch_ : map.switches()) given.insert(switch_.toggles.begin(), switch_.toggles.end());
  for (const Plate& plate : map.plates()) given.insert(plate.gives.begin(), plate.gives.end());
  Texts doors;
  for (const Door& door : map.doors()) {
    if (door.keys.empty() ? has_condition(door)
                          : std::ranges::any_of(door.keys, [&](const auto& name) { return given.contains(name); }))
      continue;
    const auto near =
        door.keys.empty() || doors.size() >= most_hints ? std::nullopt : nearest_spelling(door.keys[0], given);
    doors.push_back(cat(door.label.empty() ? "the door" : door.label, " at ", place_name(map, door.cells[0]),
                        door.keys.empty()
                            ? R"( has no key and no opener (if it stands open, give its rule unlocked = "floor"))"
                            : cat(" needs the key ", list(door.keys, 4, " or "), ", which is not on the map"),
                        near ? cat(" (did you mean ", in_quotes(*near), "?)") : ""));
  }
  return doors;
}

}  // namespace

void review_world(const Atlas& atlas, const World& world, Map& whole, Faults& faults) {
  const Legend& legend = atlas.first().read.legend();
  std::set<std::string> given;
  for (const Document& document : atlas.documents()) given.merge(names_given_by(document.read));
  Origin& origin = MapAccess::edit_origin(whole);
  LeftOutCounts left_out;
  for (const World::Part& part : world.parts) {
    const Chart& chart = *part.chart;
    account_for_things(chart.document.read, chart.group.levels, faults, left_out);
    add_unknown_names(chart.document.read, chart.group.levels, given, origin.unknown_names);
    for (const std::string& fault : chart.sheet.faults)
      faults.add(Fault::placement, cat(chart.document.input.name(), ": ", fault));
    if (legend.line_of_unanswered_empty > 0 && has_empty_cell(chart.sheet))
      faults.add(Fault::question, "",
                 cat("line ", legend.line_of_unanswered_empty, ": empty = ", choices_for("empty")));
  }
  for (const LegendPlace& place : legend.places) {
    const auto has_it = [&](const Document& one) { return has_map_called(one.scene, one.input, place.map); };
    if (place.map.empty() || std::ranges::any_of(atlas.documents(), has_it)) continue;
    if (const auto fault = fault_of_absent_map(place, atlas.first().scene, atlas.first().input))
      faults.add(Fault::reference, *fault);
  }
  origin.left_out.emplace();
  for (const auto& [kind, count] : left_out) origin.left_out->push_back({kind.second, count, kind.first});
  origin.names_in_project.assign(given.begin(), given.end());
  origin.expects_goal = legend.has_rule([](const Rule& rule) { return rule.is == Meaning::goal; });
}

void warn_of_unusable_marks(const Input& input, const World& world, const Map& whole) {
  constexpr std::size_t most = 3;
  Texts marks;
  for (const World::Part& part : world.parts) {
    for (const std::string& mark : part.chart->sheet.unreachable)
      marks.push_back(world.parts.size() > 1 ? cat(mark, " in ", part.chart->document.name) : mark);
  }
  if (!marks.empty()) {
    input.warn(cat(marks.size() == 1 ? "a mark is on a closed cell" : cat(marks.size(), " marks are on closed cells"),
                   ", and cannot be reached: ", list(marks, most, "; ")));
  }
  if (const Texts doors = doors_that_stay_shut(whole); !doors.empty()) {
    input.warn(cat(doors.size() == 1 ? "a door stays" : cat(doors.size(), " doors stay"),
                   " shut, unless a key in hand opens it: ", list(doors, most, "; ")));
  }
}

}  // namespace gridreach::detail
