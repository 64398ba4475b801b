// A map as plain Python values: for pickles, and for the package's own view of its planes.
// Users store pickles, so a key is never renamed or removed, and one that is added must be optional when read.
#include <cstring>
#include <utility>

#include "binding.hpp"
#include "map/cost_writer.hpp"
#include "map/ground_length.hpp"
#include "map/marks.hpp"
#include "map/moves.hpp"
#include "map/origin.hpp"
#include "report/sidecar_owners.hpp"

namespace gridreach::python {
namespace {

using namespace gridreach::detail;

[[noreturn]] void refuse_damage() { throw InputError("this pickle of a map is damaged"); }

void require_intact(bool is_intact) {
  if (!is_intact) refuse_damage();
}

nb::object to_bytes(const BitGrid& plane) {
  if (!plane) return nb::none();
  return nb::bytes(plane.all().data(), plane.all().size_bytes());
}

BitGrid to_plane(nb::handle stored, Pos shape) {
  if (stored.is_none()) return {};
  const auto bytes = nb::cast<nb::bytes>(stored);
  require_intact(std::cmp_equal(bytes.size(), shape.row * words_for(shape.col) * sizeof(Word)));
  BitGrid plane = BitGrid::uninitialised(shape.row, shape.col);
  std::memcpy(plane.all().data(), bytes.c_str(), bytes.size());
  for (Index row = 0; shape.col > 0 && row < shape.row; ++row)
    require_intact((plane.row(row)[plane.words() - 1] & ~last_word_mask(shape.col)) == 0);
  return plane;
}

// Returns the NumPy dtype kind, the item size and the raw values.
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
  require_intact(sample_of(type.kind, type.bytes) && type.bytes <= 8 &&
                 std::cmp_equal(numbers.size(), shape.row * shape.col * type.bytes));
  auto classes = std::make_shared<ClassGrid>(shape.row, shape.col, type);
  for (Index row = 0; row < shape.row; ++row) classes->store_row(row, numbers.c_str() + row * classes->row_bytes());
  return classes;
}

// Returns the raw costs. The length of the bytes tells whether they are floats or doubles.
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
  refuse_damage();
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

nb::list maps_of(const Map& map) {
  return each(map.maps(),
              [](const MapPart& part) { return nb::make_tuple(to_str(part.name), part.at, part.rows, part.cols); });
}

constexpr std::array origin_flags{std::pair("capitals_are_doors", &Origin::capitals_are_doors),
                                  std::pair("is_moving_ai", &Origin::is_moving_ai),
                                  std::pair("has_inferred_costs", &Origin::has_inferred_costs),
                                  std::pair("expects_goal", &Origin::expects_goal),
                                  std::pair("is_one_of_several", &Origin::is_one_of_several),
                                  std::pair("has_rules_of_0_1", &Origin::has_rules_of_0_1)};

constexpr WordTable<Reading, 5> reading_words{{{"mask", Reading::mask},
                                               {"route", Reading::route},
                                               {"cost_surface", Reading::cost_surface},
                                               {"unasked_volume", Reading::unasked_volume},
                                               {"lengths", Reading::lengths}}};
constexpr WordTable<MarkOffMap::Kind, 5> mark_words{{{"start", MarkOffMap::Kind::start},
                                                     {"goal", MarkOffMap::Kind::goal},
                                                     {"item", MarkOffMap::Kind::item},
                                                     {"key", MarkOffMap::Kind::key},
                                                     {"target", MarkOffMap::Kind::target}}};

template <class Value, std::size_t kCount>
Value stored_word(const WordTable<Value, kCount>& words, nb::handle stored) {
  const std::optional<Value> value = value_for(words, nb::cast<std::string_view>(stored));
  if (!value) refuse_damage();
  return *value;
}

// Stores the warnings, ambiguities and broken references that were found while reading the file.
void store_diagnostics(const Map& map, nb::dict& state) {
  const Origin& origin = origin_of(map);
  state["warnings"] = each(origin.warnings, raw);
  state["names_in_project"] = each(origin.names_in_project, raw);
  state["ambiguities"] = each(origin.ambiguities, [](const Ambiguity& one) {
    return nb::make_tuple(word_for(reading_words, one.reading), raw(one.sentence));
  });
  state["unknown_names"] = each(
      origin.unknown_names, [](const UnknownName& one) { return nb::make_tuple(raw(one.name), raw(one.sentence)); });
  state["dead_ends"] = each(MapAccess::marks(map).dead_ends, [](const auto& entry) {
    return nb::make_tuple(entry.first, raw(entry.second.why), entry.second.is_cut, entry.second.closed_end);
  });
  state["off_map"] = each(MapAccess::marks(map).off_map, [](const MarkOffMap& one) {
    return nb::make_tuple(word_for(mark_words, one.kind), raw(one.label));
  });
}

void restore_diagnostics(Map& map, const nb::dict& state) {
  const auto stored = [&](const char* key) { return state.attr("get")(key, nb::list()); };
  Origin& origin = MapAccess::edit_origin(map);
  for (const nb::handle one : stored("warnings")) origin.warnings.push_back(from_raw(one));
  for (const nb::handle one : stored("names_in_project")) origin.names_in_project.push_back(from_raw(one));
  for (const nb::handle one : stored("ambiguities"))
    origin.ambiguities.push_back({stored_word(reading_words, one[0]), from_raw(one[1])});
  for (const nb::handle one : stored("unknown_names"))
    origin.unknown_names.push_back({from_raw(one[0]), from_raw(one[1])});
  Marks& marks = MapAccess::edit_marks(map);
  for (const nb::handle one : stored("dead_ends")) {
    const auto link = nb::cast<std::size_t>(one[0]);
    require_intact(link < marks.links.size());
    marks.dead_ends[link] = {from_raw(one[1]), nb::cast<bool>(one[2]), nb::cast<std::optional<Pos>>(one[3])};
  }
  for (const nb::handle one : stored("off_map"))
    marks.off_map.push_back({stored_word(mark_words, one[0]), from_raw(one[1])});
}

nb::dict state_of(const Map& map) {
  const Terrain& terrain = terrain_of(map);
  const Origin& origin = origin_of(map);
  nb::dict state;
  state["marks"] = marks_of(map);
  state["maps"] = maps_of(map);
  state["shape"] = Pos{map.rows(), map.cols()};
  state["open"] = to_bytes(terrain.open);
  state["void"] = to_bytes(terrain.voids);
  state["enter"] = each(terrain.enter, to_bytes);
  state["exit"] = each(terrain.exit, to_bytes);
  state["costs"] = costs_of(map);
  state["classes"] = classes_of(map);
  state["margin"] = to_bytes(terrain.margin);
  state["ice"] = to_bytes(terrain.ice);
  const std::filesystem::path file(origin.file);
  state["file"] = raw(file.is_absolute() ? file.filename().string() : origin.file);
  state["level"] = raw(origin.level);
  state["open_rule"] = raw(origin.open_rule);
  // A pickle may be shared, so it holds hashes and no local paths.
  std::vector<std::uint64_t> digests = origin.input_digests;
  for (const std::string& input : origin.inputs) digests.push_back(path_digest(input));
  state["input_digests"] = digests;
  state["radius"] = origin.radius;
  state["for_robots"] = origin.for_robots;
  for (const auto& [key, flag] : origin_flags) state[key] = origin.*flag;
  store_diagnostics(map, state);
  state["closed_steps"] =
      each(closed_steps(map), [](const ClosedStep& step) { return nb::make_tuple(step.first, step.second); });
  if (origin.left_out) {
    state["left_out"] = each(*origin.left_out, [](const LeftOut& kind) {
      return nb::make_tuple(raw(kind.what), kind.count, kind.is_layer);
    });
  }
  if (origin.volume) state["volume"] = origin.volume->sides();
  if (origin.spacing) state["spacing"] = nb::make_tuple(origin.spacing.sizes, raw(origin.spacing.unit));
  if (const std::optional<Georeference>& georeference = origin.georeference) {
    state["world"] =
        nb::make_tuple(georeference->transform, georeference->unit, georeference->geo_keys, georeference->geo_doubles,
                       raw(georeference->geo_text), raw(georeference->esri_text));
    state["unit_size"] = georeference->unit_size;
    if (georeference->per) state["per"] = word_for(per_words, *georeference->per);
  }
  return state;
}

std::vector<LeftOut> to_left_out(nb::handle stored) {
  std::vector<LeftOut> kinds;
  for (const nb::handle kind : stored)
    kinds.push_back({from_raw(kind[0]), nb::cast<Index>(kind[1]), nb::cast<bool>(kind[2])});
  return kinds;
}

std::vector<ClosedStep> to_closed_steps(nb::handle stored, const Map& map) {
  const auto is_near = [&](Pos at) {
    return at.row >= -1 && at.row <= map.rows() && at.col >= -1 && at.col <= map.cols();
  };
  std::vector<ClosedStep> steps;
  for (const nb::handle step : stored) {
    const auto [first, second] = steps.emplace_back(ClosedStep{nb::cast<Pos>(step[0]), nb::cast<Pos>(step[1])});
    require_intact(is_near(first) && is_near(second) && Neighbourhood(8).direction_between(first, second));
  }
  return steps;
}

// The kernels rely on what Terrain promises.
void require_consistent(const Terrain& terrain) {
  const auto has_bits = [&](const BitGrid& plane, bool on_open_cells) {
    return !std::ranges::equal(plane.all(), terrain.open.all().first(plane.all().size()),
                               [&](Word own, Word open) { return (own & (on_open_cells ? open : ~open)) == 0; });
  };
  require_intact(!has_bits(terrain.voids, true));
  for (int side = 0; side < 4; ++side) {
    for (const BitGrid* plane : {&terrain.enter[side], &terrain.exit[side]})
      require_intact(static_cast<bool>(*plane) == terrain.has_sides() && !has_bits(*plane, false));
  }
  if (terrain.costs) terrain.open.for_each([&](Pos at) { require_intact(is_a_cost(terrain.costs->at(at))); });
}

Terrain to_terrain(const nb::dict& state) {
  const auto shape = nb::cast<Pos>(state["shape"]);
  require_shape(shape.row, shape.col);
  Terrain terrain{to_plane(state["open"], shape), to_plane(state["void"], shape), {}, {}};
  require_intact(static_cast<bool>(terrain.open));
  for (int side = 0; side < 4; ++side) {
    terrain.enter[side] = to_plane(state["enter"][side], shape);
    terrain.exit[side] = to_plane(state["exit"][side], shape);
  }
  terrain.costs = to_costs(state.attr("get")("costs"), shape);
  terrain.classes = to_classes(state.attr("get")("classes"), shape);
  terrain.margin = to_plane(state.attr("get")("margin"), shape);
  terrain.ice = to_plane(state.attr("get")("ice"), shape);
  require_consistent(terrain);
  return terrain;
}

MapPart to_part(nb::handle stored, const Map& map) {
  MapPart part{nb::cast<std::string>(stored[0]), nb::cast<Pos>(stored[1]), nb::cast<Index>(stored[2]),
               nb::cast<Index>(stored[3])};
  require_intact(std::min({part.at.row, part.at.col, part.rows, part.cols}) >= 0 &&
                 part.rows <= map.rows() - part.at.row && part.cols <= map.cols() - part.at.col);
  return part;
}

Georeference to_georeference(const nb::dict& state) {
  const nb::object stored = state["world"];
  Georeference georeference{nb::cast<std::array<double, 6>>(stored[0]),
                            nb::cast<std::string>(stored[1]),
                            nb::cast<std::vector<std::uint16_t>>(stored[2]),
                            nb::cast<std::vector<double>>(stored[3]),
                            from_raw(stored[4]),
                            from_raw(stored[5])};
  georeference.unit_size = nb::cast<double>(state.attr("get")("unit_size", 0.0));
  if (state.contains("per")) georeference.per = stored_word(per_words, state["per"]);
  require_intact(georeference.usable() && std::isfinite(georeference.unit_size));
  return georeference;
}

Map restore(const nb::dict& state) {
  Terrain terrain = to_terrain(state);
  Map map = MapAccess::from(terrain);
  restore_marks(map, nb::cast<nb::dict>(state["marks"]));
  MapAccess::edit_terrain(map) =
      std::move(terrain);  // adding a door opened its cells, which may have been closed since
  Origin& origin = MapAccess::edit_origin(map);
  origin.file = from_raw(state["file"]);
  origin.level = from_raw(state["level"]);
  origin.open_rule = from_raw(state["open_rule"]);
  for (const nb::handle input : state.attr("get")("inputs", nb::list())) origin.inputs.push_back(from_raw(input));
  origin.input_digests = nb::cast<std::vector<std::uint64_t>>(state.attr("get")("input_digests", nb::list()));
  origin.radius = nb::cast<std::optional<double>>(state["radius"]);
  origin.for_robots = nb::cast<bool>(state["for_robots"]);
  for (const auto& [key, flag] : origin_flags) origin.*flag = state.contains(key) && nb::cast<bool>(state[key]);
  for (const nb::handle part : state.attr("get")("maps", nb::list())) origin.maps.push_back(to_part(part, map));
  if (state.contains("left_out")) origin.left_out = to_left_out(state["left_out"]);
  if (state.contains("closed_steps")) close_steps(map, to_closed_steps(state["closed_steps"], map));
  if (state.contains("world")) origin.georeference = to_georeference(state);
  if (state.contains("volume")) {
    const VolumeShape& volume = origin.volume.emplace(nb::cast<Triple>(state["volume"]));
    require_intact(volume.stacked() == Pos{map.rows(), map.cols()} && !terrain_of(map).has_sides());
  }
  if (state.contains("spacing")) {
    set_spacing(origin, nb::cast<std::vector<double>>(state["spacing"][0]));
    origin.spacing.unit = from_raw(state["spacing"][1]);
  }
  restore_diagnostics(map, state);
  return map;
}

}  // namespace

void bind_map_state(nb::class_<Map>& map) {
  map.def("maps", maps_of)
      .def("costs", costs_of)
      .def("bytes_a_class",
           [](const Map& self) { return terrain_of(self).classes ? terrain_of(self).classes->type().bytes : 0; })
      .def("plane",
           [](const Map& self, std::string_view name) {
             const Terrain& terrain = terrain_of(self);
             return to_bytes(name == "open" ? terrain.open : (name == "void" ? terrain.voids : terrain.ice));
           })
      .def("__getstate__", state_of)
      .def("__setstate__", [](Map& self, const nb::dict& state) {
        try {
          new (&self) Map(restore(state));
        } catch (const nb::cast_error&) {
          refuse_damage();
        } catch (const nb::python_error& error) {
          if (error.matches(PyExc_LookupError) || error.matches(PyExc_TypeError) || error.matches(PyExc_AttributeError))
            refuse_damage();
          throw;
        }
      });
}

}  // namespace gridreach::python
