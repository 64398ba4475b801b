// The JSON of every question, for all fronts. A field that has been released is never renamed or removed.
#include "map/answer_access.hpp"
#include "report/findings.hpp"
#include "report/json_writer.hpp"

namespace gridreach::detail {
namespace {

// Fields in the map's own coordinates and units are written only for maps that have them.
std::vector<double> xy_of(const Findings& findings, Pos at) {
  const Point centre = findings.origin.georeference->centre(at);
  return {rounded(centre.x), rounded(centre.y)};
}

void write_xy(JsonWriter& json, const Findings& findings, std::string_view name, Pos at) {
  if (findings.origin.georeference) json.field(name, xy_of(findings, at));
}

void write_all_xy(JsonWriter& json, const Findings& findings, const std::vector<Pos>& cells) {
  json.key("xy").array([&] {
    for (const Pos at : cells) json.value(xy_of(findings, at));
  });
}

void write_path_in_world(JsonWriter& json, const Findings& findings, const std::vector<Pos>& path) {
  if (!findings.origin.georeference || path.empty()) return;
  json.field("length", findings.length(path));
  write_all_xy(json, findings, path);
}

void write_area(JsonWriter& json, const Findings& findings, std::string_view name, Index cells) {
  if (findings.origin.georeference) json.field(name, findings.area(cells));
}

void write(JsonWriter& json, const Findings& findings, const RegionFigures& regions) {
  json.field("count", regions.count);
  json.field("open_cells", regions.open_cells);
  json.field("largest_sizes", regions.largest_sizes);
  json.field("sum_squares", regions.sum_squares);
  json.field("mesh_size", findings.mesh(regions.sum_squares));
  write_area(json, findings, "open_area", regions.open_cells);
  if (!findings.origin.georeference) return;
  json.key("largest_areas").array([&] {
    for (const Index size : regions.largest_sizes) json.value(findings.area(size));
  });
}

void write(JsonWriter& json, const Findings& findings, const BreachFigures& breach) {
  json.field("walls", breach.walls);
  if (breach.allowed_walls) json.field("allowed_walls", *breach.allowed_walls);
  json.key("top").objects(breach.top, [&](const Wall& wall) {
    json.field("at", wall.at);
    json.field("joined", wall.joined);
    json.field("gain", wall.gain);
    json.field("region_sizes", wall.region_sizes);
    json.field("alternatives", wall.alternatives);
    write_xy(json, findings, "xy", wall.at);
    write_area(json, findings, "joined_area", wall.joined);
    if (findings.origin.georeference) json.field("mesh_gain", findings.mesh(wall.gain));
  });
}

void write(JsonWriter& json, const Findings& findings, const ChokeFigures& found) {
  json.field("cut_cells", found.cut_cells);
  json.key("top").objects(found.top, [&](const Chokepoint& point) {
    json.field("at", point.at);
    json.field("loss", point.loss);
    json.field("cut_off", point.cut_off);
    json.field("alternatives", point.alternatives);
    write_xy(json, findings, "xy", point.at);
    write_area(json, findings, "cut_off_area", point.cut_off);
    if (findings.origin.georeference) json.field("mesh_loss", findings.mesh(point.loss));
  });
}

void write(JsonWriter& json, const Findings& findings, const Join& join) {
  json.field("broken", join.broken());
  json.field("price", join.price());
  json.field("gain", join.gain());
  json.field("optimal", join.optimal());
  json.field("count", join.count());
  json.field("sum_squares", join.sum_squares());
  json.field("mesh_size", findings.mesh(join.sum_squares()));
  if (!findings.origin.georeference) return;
  json.field("mesh_gain", findings.mesh(join.gain()));
  write_all_xy(json, findings, join.broken());
}

void write(JsonWriter& json, const Findings& findings, const Spread& spread) {
  json.field("reached", spread.reached());
  json.field("farthest", spread.farthest());
  write_area(json, findings, "reached_area", spread.reached());
}

void write(JsonWriter& json, const Findings& findings, const Keys& keys) {
  json.field("items", keys.items());
  json.field("items_total", keys.items_total());
  json.field("cells", keys.cells());
  json.field("keys", keys.keys());
  json.key("spheres").objects(keys.spheres(), [&](const Sphere& sphere) {
    json.field("cells", sphere.cells);
    json.field("keys", sphere.keys);
    json.field("items", sphere.items);
  });
  json.key("locked").objects(keys.locked(), [&](const LockedDoor& door) {
    json.field("at", door.at);
    json.field("keys", door.keys);
    json.field("reason", name_of(door.reason));
    json.field("behind", door.behind);
    if (!door.needs.empty()) json.field("needs", door.needs);
    write_xy(json, findings, "xy", door.at);
  });
  json.field("upper_bound", keys.upper_bound());
  write_area(json, findings, "reached_area", keys.cells());
}

template <class Some>
std::optional<Some> unless_empty(const Some& some) {
  return some.empty() ? std::nullopt : std::optional(some);
}

void write(JsonWriter& json, const Findings& findings, const CostFigures& found) {
  json.field("reached", found.cost.reached());
  json.field("greatest", found.cost.greatest());
  write_area(json, findings, "reached_area", found.cost.reached());
  if (!findings.options.to) return;
  json.field("to", *findings.options.to);
  json.field("cost", found.cost_of_path());
  json.field("path", unless_empty(found.path));
  write_path_in_world(json, findings, found.path);
}

void write_limit(JsonWriter& json, std::optional<Limit> limit) {
  json.key("stopped_by").unless_null(limit, [&](Limit one) {
    json.value(std::array{"budget", "time", "memory"}[static_cast<std::size_t>(one)]);
  });
}

// Only for maps that have switches.
void write_flips(JsonWriter& json, const Findings& findings, const std::vector<Flip>& flips) {
  if (findings.map.switches().empty()) return;
  json.key("flips").objects(flips, [&](const Flip& flip) {
    json.field("step", flip.step);
    json.field("at", flip.at);
  });
}

void write(JsonWriter& json, const Findings& findings, const Route& route) {
  json.field("status", name_of(route.status()));
  json.field("steps", route.steps());
  json.field("path", unless_empty(route.path()));
  json.field("broken", route.steps() ? std::optional(route.broken()) : std::nullopt);
  write_flips(json, findings, route.flips());
  write_limit(json, route.stopped_by());
  json.field("cost", route.cost());
  write_path_in_world(json, findings, route.path());
}

void write(JsonWriter& json, const Findings& findings, const Check& check) {
  json.field("file", unless_empty(findings.origin.file));
  json.field("level", unless_empty(findings.origin.level));
  json.field("verdict", name_of(check.verdict()));
  json.field("reason", unless_empty(check.reason()));
  json.key("walkthrough").unless_null(check.walkthrough(), [&](const std::vector<Action>& actions) {
    json.objects(actions, [&](const Action& action) {
      json.field("action", name_of(action.kind));
      json.field("at", action.at);
      json.field("key", action.key);
    });
  });
  json.key("trap").unless_null(check.trap(), [&](const Trap& trap) {
    json.object([&] {
      json.field("path", trap.path);
      json.field("losing_step", trap.losing_step);
      write_flips(json, findings, trap.flips);
    });
  });
  json.field("needed_keys", check.needed_keys());
  json.field("repairs", check.repairs());
  json.key("skips").unless_null(check.skips(), [&](const auto& skips) {
    json.object([&] {
      for (const auto& [name, walls] : skips) json.field(name, walls);
    });
  });
  json.key("stranded").unless_null(check.stranded(), [&](const std::vector<Stranded>& places) {
    json.objects(places, [&](const Stranded& place) {
      json.field("at", place.at);
      json.field("path", place.path);
      write_flips(json, findings, place.flips);
    });
  });
  write_limit(json, check.stopped_by());
  json.field("objective", objective_in_words(check));
  json.field("assumptions", assumptions_of(check));
}

}  // namespace

void write(JsonWriter& json, const MapPart& part) {
  json.field("name", part.name);
  json.field("at", part.at);
  json.field("rows", part.rows);
  json.field("cols", part.cols);
}

const char* name_of(Route::Status status) {
  return std::array{"found", "none", "unknown"}[static_cast<std::size_t>(status)];
}

const char* name_of(Verdict verdict) {
  return std::array{"always", "softlock", "never", "unknown"}[static_cast<std::size_t>(verdict)];
}

const char* name_of(Action::Kind kind) { return std::array{"take", "open", "flip"}[static_cast<std::size_t>(kind)]; }

const char* name_of(LockedDoor::Reason reason) {
  return std::array{"missing", "sealed", "behind"}[static_cast<std::size_t>(reason)];
}

std::string failed_check_json(const Origin& origin, const std::string& error) {
  JsonWriter json;
  json.object([&] {
    json.field("file", origin.file);
    json.field("level", unless_empty(origin.level));
    json.field("error", error);
    for (const char* name : {"rows", "cols", "connectivity", "verdict", "reason", "walkthrough", "trap", "needed_keys",
                             "repairs", "skips", "stranded", "stopped_by", "objective", "assumptions"}) {
      json.field(name, std::nullopt);
    }
    json.field("warnings", origin.warnings);
  });
  return std::move(json).take();
}

std::string pair_json(Pos from, Pos to, const Route& route) {
  JsonWriter json;
  json.object([&] {
    json.field("from", from);
    json.field("to", to);
    json.field("status", name_of(route.status()));
    json.field("steps", route.steps());
    json.field("cost", route.cost());
    write_limit(json, route.stopped_by());
    std::vector<std::string> warnings = origin_of(route.map()).warnings;
    std::ranges::copy(AnswerAccess::warnings(route), std::back_inserter(warnings));
    json.field("warnings", warnings);
  });
  return std::move(json).take();
}

std::string to_json(const Findings& findings) {
  JsonWriter json;
  json.object([&] {
    json.field("rows", findings.rows);
    json.field("cols", findings.cols);
    json.field("connectivity", findings.connectivity);
    std::visit([&](const auto& answer) { write(json, findings, answer); }, findings.answer);
    if (!findings.origin.maps.empty()) {
      json.key("maps").objects(findings.origin.maps, [&](const MapPart& part) { write(json, part); });
    }
    if (findings.origin.left_out) {
      json.key("left_out").objects(*findings.origin.left_out, [&](const LeftOut& kind) {
        json.field("what", kind.what);
        json.field("count", kind.count);
      });
    }
    if (const std::optional<Georeference>& georeference = findings.origin.georeference) {
      json.key("world").object([&] {
        json.field("unit", unless_empty(georeference->unit));
        json.field("cell_area", findings.area(1.0));
        json.field("transform", std::vector(georeference->transform.begin(), georeference->transform.end()));
      });
    }
    json.field("warnings", findings.warnings);
  });
  return std::move(json).take();
}

}  // namespace gridreach::detail
