// The JSON of every question, for all fronts. A field that has been released is never renamed or removed.
#include "report/findings.hpp"
#include "report/json_writer.hpp"

namespace gridreach::detail {
namespace {

void write(JsonWriter& json, const Findings& /*findings*/, const RegionFigures& regions) {
  json.field("count", regions.count);
  json.field("open_cells", regions.open_cells);
  json.field("largest_sizes", regions.largest_sizes);
  json.field("sum_squares", regions.sum_squares);
}

void write(JsonWriter& json, const Findings& /*findings*/, const BreachFigures& breach) {
  json.field("walls", breach.walls);
  json.key("top").objects(breach.top, [&](const Wall& wall) {
    json.field("at", wall.at);
    json.field("joined", wall.joined);
    json.field("gain", wall.gain);
    json.field("region_sizes", wall.region_sizes);
    json.field("alternatives", wall.alternatives);
  });
}

void write(JsonWriter& json, const Findings& /*findings*/, const Spread& spread) {
  json.field("reached", spread.reached());
  json.field("farthest", spread.farthest());
}

void write(JsonWriter& json, const Findings& /*findings*/, const Keys& keys) {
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
  });
  json.field("upper_bound", keys.upper_bound());
}

}  // namespace

const char* name_of(LockedDoor::Reason reason) {
  return std::array{"missing", "sealed", "behind"}[static_cast<std::size_t>(reason)];
}

std::string to_json(const Findings& findings) {
  JsonWriter json;
  json.object([&] {
    json.field("rows", findings.rows);
    json.field("cols", findings.cols);
    json.field("connectivity", findings.connectivity);
    std::visit([&](const auto& answer) { write(json, findings, answer); }, findings.answer);
  });
  return std::move(json).take();
}

}  // namespace gridreach::detail
