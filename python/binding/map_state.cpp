// A map as plain Python values: for pickles, and for the package's own view of its planes and marks.
// Users store pickles, so a key is never renamed or removed, and one that is added must be optional when read.
#include <cstring>

#include "binding.hpp"
#include "map/cost_writer.hpp"
#include "map/marks.hpp"
#include "map/origin.hpp"

namespace gridreach::python {
namespace {

using namespace gridreach::detail;
using Cells = std::vector<Pos>;
using Names = std::vector<std::string>;

nb::object to_bytes(const BitGrid& plane) {
  if (!plane) return nb::none();
  return nb::bytes(plane.all().data(), plane.all().size_bytes());
}

BitGrid to_plane(nb::handle stored, Pos shape) {
  if (stored.is_none()) return {};
  const auto bytes = nb::cast<nb::bytes>(stored);
  BitGrid plane = BitGrid::uninitialised(shape.row, shape.col);
  if (bytes.size() != plane.all().size_bytes()) throw InputError("this pickle of a map is damaged");
  std::memcpy(plane.all().data(), bytes.c_str(), bytes.size());
  return plane;
}

// NumPy's kind of number, its size, and the numbers.
nb::object classes_of(const Map& map) {
  const ClassGrid* classes = terrain_of(map).classes.get();
  if (classes == nullptr) return nb::none();
  return nb::make_tuple(std::string(1, classes->type().kind), classes->type().bytes,
                        nb::bytes(classes->row(0), map.rows() * classes->row_bytes()));
}

std::shared_ptr<ClassGrid> to_classes(nb::handle stored, Pos shape) {
  if (stored.is_none()) return nullptr;
  const ClassType type{nb::cast<std::string>(stored[0])[0], nb::cast<std::uint8_t>(stored[1])};
  const auto numbers = nb::cast<nb::bytes>(stored[2]);
  if (!sample_of(type.kind, type.bytes) || type.bytes > 8 ||
      static_cast<Index>(numbers.size()) != shape.row * shape.col * type.bytes)
    throw InputError("this pickle of a map is damaged");
  auto classes = std::make_shared<ClassGrid>(shape.row, shape.col, type);
  for (Index row = 0; row < shape.row; ++row) classes->store_row(row, numbers.c_str() + row * classes->row_bytes());
  return classes;
}

// The bytes of floats or of doubles, as their count tells.
nb::object costs_of(const Map& map) {
  if (!map.has_costs()) return nb::none();
  std::string bytes;
  for (Index row = 0; row < map.rows(); ++row) {
    terrain_of(map).costs->with_row(row, [&](const auto* numbers) {
      bytes.append(reinterpret_cast<const char*>(numbers), static_cast<std::size_t>(map.cols()) * sizeof *numbers);
    });
  }
  return nb::bytes(bytes.data(), bytes.size());
}

template <class T>
std::shared_ptr<CostGrid> to_costs_of(const nb::bytes& bytes, Pos shape) {
  if (bytes.size() != static_cast<std::size_t>(shape.row * shape.col) * sizeof(T)) return nullptr;
  CostWriter costs(shape.row, shape.col);
  for (Index row = 0; row < shape.row; ++row)
    costs.store_row(row, static_cast<const T*>(bytes.data()) + row * shape.col);
  return std::move(costs).finish();
}

std::shared_ptr<CostGrid> to_costs(nb::handle stored, Pos shape) {
  if (stored.is_none()) return nullptr;
  if (auto narrow = to_costs_of<float>(nb::cast<nb::bytes>(stored), shape)) return narrow;
  if (auto wide = to_costs_of<double>(nb::cast<nb::bytes>(stored), shape)) return wide;
  throw InputError("this pickle of a map is damaged");
}

nb::bytes raw(const std::string& text) { return nb::bytes(text.data(), text.size()); }

std::string from_raw(nb::handle stored) {
  const auto bytes = nb::cast<nb::bytes>(stored);
  return {bytes.c_str(), bytes.size()};
}

template <class Things, class Convert>
nb::list each(const Things& things, const Convert& convert) {
  nb::list list;
  for (const auto& thing : things) list.append(convert(thing));
  return list;
}

// Calls `visit` with the name and the value of each field that the first release's marks did not have.
template <class Mark, class Visit>
void for_each_rule(Mark& mark, const Visit& visit) {
  visit("needs", mark.needs);
  visit("unless", mark.unless);
  if constexpr (requires { mark.takes; }) visit("takes", mark.takes);
  if constexpr (requires { mark.again; }) visit("again", mark.again);
  if constexpr (requires { mark.forced; }) visit("forced", mark.forced);
}

// For the marks that have any of those set, by their places in the list.
template <class Mark>
nb::dict rules_of(const std::vector<Mark>& marks) {
  nb::dict all;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    nb::dict rules;
    for_each_rule(marks[i], [&]<class Value>(const char* name, const Value& value) {
      if (value != Value()) rules[name] = value;
    });
    if (nb::len(rules) > 0) all[nb::int_(i)] = rules;
  }
  return all;
}

nb::dict rules_by_kind(const Map& map) {
  nb::dict rules;
  rules["goals"] = rules_of(goals_of(map));
  rules["items"] = rules_of(map.items());
  rules["keys"] = rules_of(map.keys());
  rules["doors"] = rules_of(map.doors());
  rules["links"] = rules_of(map.links());
  rules["switches"] = rules_of(map.switches());
  return rules;
}

// The mark that will have this place in its list, with what the state holds for it.
template <class Mark>
Mark with_rules(Mark mark, const nb::dict& state, const char* kind, std::size_t place) {
  if (!state.contains("rules")) return mark;
  const nb::object rules = state["rules"][kind].attr("get")(place, nb::dict());
  for_each_rule(mark, [&]<class Value>(const char* name, Value& value) {
    if (nb::cast<nb::dict>(rules).contains(name)) value = nb::cast<Value>(rules[name]);
  });
  return mark;
}

nb::list maps_of(const Map& map) {
  return each(map.maps(),
              [](const MapPart& part) { return nb::make_tuple(to_str(part.name), part.at, part.rows, part.cols); });
}

nb::dict marks_of(const Map& map) {
  nb::dict marks;
  marks["starts"] = map.starts();
  marks["goals"] = map.goals();
  marks["items"] =
      each(map.items(), [](const Item& item) { return nb::make_tuple(item.cells, item.touch, to_str(item.label)); });
  marks["keys"] = each(map.keys(), [](const Key& key) {
    return nb::make_tuple(to_str(key.name), key.cells, key.touch, to_str(key.label));
  });
  marks["doors"] = each(map.doors(), [](const Door& door) {
    return nb::make_tuple(each(door.keys, to_str), door.cells, to_str(door.label));
  });
  marks["links"] = each(map.links(), [](const Link& link) { return nb::make_tuple(link.from, link.to, link.one_way); });
  marks["switches"] = each(map.switches(), [](const Switch& lever) {
    return nb::make_tuple(each(lever.toggles, to_str), lever.cells, lever.touch, to_str(lever.label));
  });
  marks["spent"] = each(map.spent(), to_str);
  return marks;
}

void restore_marks(Map& map, const nb::dict& state) {
  using std::string;
  using std::tuple;
  using std::vector;
  for (const Pos at : nb::cast<Cells>(state["starts"])) map.add_start(at);
  for (const Pos at : nb::cast<Cells>(state["goals"])) {
    const Goal goal = with_rules(Goal{at}, state, "goals", map.goals().size());
    map.add_goal(at, goal.needs, goal.unless);
  }
  for (const auto& [cells, touch, label] : nb::cast<vector<tuple<Cells, bool, string>>>(state["items"])) {
    map.add_item(with_rules(Item{cells, touch, label}, state, "items", map.items().size()));
  }
  for (const auto& [name, cells, touch, label] : nb::cast<vector<tuple<string, Cells, bool, string>>>(state["keys"])) {
    map.add_key(with_rules(Key{name, cells, touch, label}, state, "keys", map.keys().size()));
  }
  for (const auto& [keys, cells, label] : nb::cast<vector<tuple<Names, Cells, string>>>(state["doors"])) {
    map.add_door(with_rules(Door{keys, cells, label}, state, "doors", map.doors().size()));
  }
  for (const auto& [from, to, one_way] : nb::cast<vector<tuple<Pos, Pos, bool>>>(state["links"])) {
    map.add_link(with_rules(Link{from, to, one_way}, state, "links", map.links().size()));
  }
  using StoredSwitches = vector<tuple<Names, Cells, bool, string>>;
  for (const auto& [toggles, cells, touch, label] :
       nb::cast<StoredSwitches>(state.attr("get")("switches", nb::list()))) {
    map.add_switch(with_rules(Switch{toggles, cells, touch, label}, state, "switches", map.switches().size()));
  }
  for (const string& name : nb::cast<Names>(state["spent"])) map.set_spent(name);
}

constexpr std::array origin_flags{std::pair("capitals_are_doors", &Origin::capitals_are_doors),
                                  std::pair("has_inferred_costs", &Origin::has_inferred_costs),
                                  std::pair("expects_goal", &Origin::expects_goal),
                                  std::pair("is_one_of_several", &Origin::is_one_of_several),
                                  std::pair("has_rules_of_0_1", &Origin::has_rules_of_0_1)};

// What the file left unclear or broken.
void store_doubts(const Map& map, nb::dict& state) {
  const Origin& origin = origin_of(map);
  state["warnings"] = each(origin.warnings, raw);
  state["names_in_project"] = each(origin.names_in_project, raw);
  state["ambiguities"] = each(origin.ambiguities, [](const Ambiguity& one) {
    return nb::make_tuple(static_cast<int>(one.reading), raw(one.sentence));
  });
  state["unknown_names"] = each(
      origin.unknown_names, [](const UnknownName& one) { return nb::make_tuple(raw(one.name), raw(one.sentence)); });
  state["dead_ends"] = each(MapAccess::marks(map).dead_ends, [](const auto& entry) {
    return nb::make_tuple(entry.first, raw(entry.second.why), entry.second.is_cut, entry.second.closed_end);
  });
  state["off_map"] = each(MapAccess::marks(map).off_map, [](const MarkOffMap& one) {
    return nb::make_tuple(static_cast<int>(one.kind), raw(one.label));
  });
}

void restore_doubts(Map& map, const nb::dict& state) {
  const auto stored = [&](const char* key) { return state.attr("get")(key, nb::list()); };
  Origin& origin = MapAccess::edit_origin(map);
  for (const nb::handle one : stored("warnings")) origin.warnings.push_back(from_raw(one));
  for (const nb::handle one : stored("names_in_project")) origin.names_in_project.push_back(from_raw(one));
  for (const nb::handle one : stored("ambiguities"))
    origin.ambiguities.push_back({static_cast<Reading>(nb::cast<int>(one[0])), from_raw(one[1])});
  for (const nb::handle one : stored("unknown_names"))
    origin.unknown_names.push_back({from_raw(one[0]), from_raw(one[1])});
  Marks& marks = MapAccess::edit_marks(map);
  for (const nb::handle one : stored("dead_ends")) {
    const auto link = nb::cast<std::size_t>(one[0]);
    if (link >= marks.links.size()) throw InputError("this pickle of a map is damaged");
    marks.dead_ends[link] = {from_raw(one[1]), nb::cast<bool>(one[2]), nb::cast<std::optional<Pos>>(one[3])};
  }
  for (const nb::handle one : stored("off_map"))
    marks.off_map.push_back({static_cast<MarkOffMap::Kind>(nb::cast<int>(one[0])), from_raw(one[1])});
}

nb::dict state_of(const Map& map) {
  const Terrain& terrain = terrain_of(map);
  const Origin& origin = origin_of(map);
  nb::dict state = marks_of(map);
  state["rules"] = rules_by_kind(map);
  state["maps"] = maps_of(map);
  state["shape"] = Pos{map.rows(), map.cols()};
  state["open"] = to_bytes(terrain.open);
  state["void"] = to_bytes(terrain.voids);
  state["enter"] = each(terrain.enter, to_bytes);
  state["exit"] = each(terrain.exit, to_bytes);
  state["costs"] = costs_of(map);
  state["classes"] = classes_of(map);
  state["margin"] = to_bytes(terrain.margin);
  state["file"] = raw(origin.file);
  state["level"] = raw(origin.level);
  state["open_rule"] = raw(origin.open_rule);
  state["inputs"] = each(origin.inputs, raw);
  state["radius"] = origin.radius;
  state["for_robots"] = origin.for_robots;
  for (const auto& [key, flag] : origin_flags) state[key] = origin.*flag;
  store_doubts(map, state);
  state["closed_steps"] =
      each(closed_steps(map), [](const ClosedStep& step) { return nb::make_tuple(step.first, step.second); });
  if (origin.left_out) {
    state["left_out"] = each(*origin.left_out, [](const LeftOut& kind) {
      return nb::make_tuple(raw(kind.what), kind.count, kind.is_layer);
    });
  }
  if (const std::optional<Georeference>& georeference = origin.georeference) {
    state["world"] =
        nb::make_tuple(georeference->transform, georeference->unit, georeference->geo_keys, georeference->geo_doubles,
                       raw(georeference->geo_text), raw(georeference->esri_text));
  }
  return state;
}

std::vector<LeftOut> to_left_out(nb::handle stored) {
  std::vector<LeftOut> kinds;
  for (const nb::handle kind : stored)
    kinds.push_back({from_raw(kind[0]), nb::cast<Index>(kind[1]), nb::cast<bool>(kind[2])});
  return kinds;
}

std::vector<ClosedStep> to_closed_steps(nb::handle stored) {
  std::vector<ClosedStep> steps;
  for (const nb::handle step : stored) steps.push_back({nb::cast<Pos>(step[0]), nb::cast<Pos>(step[1])});
  return steps;
}

Map restore(const nb::dict& state) {
  const auto shape = nb::cast<Pos>(state["shape"]);
  require_shape(shape.row, shape.col);
  Terrain terrain{to_plane(state["open"], shape), to_plane(state["void"], shape), {}, {}};
  for (int side = 0; side < 4; ++side) {
    terrain.enter[side] = to_plane(state["enter"][side], shape);
    terrain.exit[side] = to_plane(state["exit"][side], shape);
  }
  terrain.costs = to_costs(state.attr("get")("costs"), shape);
  terrain.classes = to_classes(state.attr("get")("classes"), shape);
  terrain.margin = to_plane(state.attr("get")("margin"), shape);
  Map map = MapAccess::from(terrain);
  restore_marks(map, state);
  MapAccess::edit_terrain(map) =
      std::move(terrain);  // adding a door opened its cells, which may have been closed since
  Origin& origin = MapAccess::edit_origin(map);
  origin.file = from_raw(state["file"]);
  origin.level = from_raw(state["level"]);
  origin.open_rule = from_raw(state["open_rule"]);
  for (const nb::handle input : state["inputs"]) origin.inputs.push_back(from_raw(input));
  origin.radius = nb::cast<std::optional<double>>(state["radius"]);
  origin.for_robots = nb::cast<bool>(state["for_robots"]);
  for (const auto& [key, flag] : origin_flags) origin.*flag = state.contains(key) && nb::cast<bool>(state[key]);
  for (const nb::handle part : state.attr("get")("maps", nb::list())) {
    origin.maps.push_back(
        {nb::cast<std::string>(part[0]), nb::cast<Pos>(part[1]), nb::cast<Index>(part[2]), nb::cast<Index>(part[3])});
  }
  if (state.contains("left_out")) origin.left_out = to_left_out(state["left_out"]);
  if (state.contains("closed_steps")) close_steps(map, to_closed_steps(state["closed_steps"]));
  if (state.contains("world")) {
    const nb::object georeference = state["world"];
    origin.georeference = {nb::cast<std::array<double, 6>>(georeference[0]),
                           nb::cast<std::string>(georeference[1]),
                           nb::cast<std::vector<std::uint16_t>>(georeference[2]),
                           nb::cast<std::vector<double>>(georeference[3]),
                           from_raw(georeference[4]),
                           from_raw(georeference[5])};
  }
  restore_doubts(map, state);
  return map;
}

}  // namespace

void bind_map_state(nb::class_<Map>& map) {
  map.def("marks", marks_of)
      .def("rules", rules_by_kind)
      .def("maps", maps_of)
      .def("costs", costs_of)
      .def("bytes_a_class",
           [](const Map& self) { return terrain_of(self).classes ? terrain_of(self).classes->type().bytes : 0; })
      .def("plane",
           [](const Map& self, bool voids) { return to_bytes(voids ? terrain_of(self).voids : terrain_of(self).open); })
      .def("__getstate__", state_of)
      .def("__setstate__", [](Map& self, const nb::dict& state) { new (&self) Map(restore(state)); });
}

}  // namespace gridreach::python
