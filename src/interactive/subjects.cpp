#include "interactive/subjects.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/review.hpp"

namespace gridreach::detail {
namespace {

RuleFields fields_of_missing(const MissingRule& rule) {
  RuleFields fields{{rule.matcher(), rule.name}, {"is", cat(unanswered)}};
  if (!rule.layer.empty()) fields.insert(fields.begin(), {"layer", rule.layer});
  return fields;
}

// The text of a TOML value, without its quotes and brackets.
std::string bare(std::string value) {
  std::erase_if(value, [](char c) { return std::string_view("\"{}[]\n").find(c) != std::string_view::npos; });
  return std::string(trim(value));
}

}  // namespace

std::string Subject::name() const {
  const Thing& first = *sightings[0].read->thing;
  const std::string where = bare((*this)["where"]), match = bare((*this)["match"]);
  const std::string last = where.empty() ? match.substr(match.rfind("= ") + 1) : where.substr(where.rfind(',') + 1);
  if (!(*this)["char"].empty())
    return cat("Symbol ", (*this)["char"].size() == 3 ? first.character : bare((*this)["char"]));
  if (!(*this)["tile"].empty()) return cat("Tile ", bare((*this)["tile"]));
  if (!(*this)["value"].empty()) return first.name.empty() ? cat("Value ", bare((*this)["value"])) : first.name;
  for (const char* field : {"name", "class"}) {
    if (!(*this)[field].empty()) return cat(bare((*this)[field]), last.empty() ? "" : cat(" (", trim(last), ')'));
  }
  if (!where.empty()) return std::string(trim(last));
  for (const char* field : {"color", "match", "has", "tileset"}) {
    if (!(*this)[field].empty()) return bare((*this)[field]);
  }
  const std::string layer = bare((*this)["layer"]);
  if (layer.empty()) return "All the rest";
  return lower_case(layer).find("layer") == std::string::npos ? "Layer " + layer : layer;
}

Index Subject::count() const {
  Index sum = 0;
  for (const Sighting& one : sightings) sum += one.count;
  return sum;
}

std::map<std::string, std::map<std::string, Index>> Subject::properties() const {
  std::map<std::string, std::map<std::string, Index>> all;
  std::map<std::string, Index> having;
  for (const Sighting& one : sightings) {
    for (const auto& [name, property] : one.read->thing->properties) {
      if (property.is_built_in && name != "collision_shape") continue;
      for (const std::string& value : property.values) all[name][value] += one.count;
      having[name] += property.values.empty() ? 0 : one.count;
    }
  }
  for (const Sighting& one : sightings) {
    for (const std::string& name : one.read->thing->unknown_properties) all.erase(name);
  }
  const Index total = count();
  for (auto& [name, values] : all) {
    if (having[name] < total) values[""] = total - having[name];
  }
  return all;
}

std::vector<Subject> find_subjects(const Legend& legend, const LegendFields& fields, const std::vector<World>& worlds) {
  std::map<Index, std::vector<Sighting>> by_rule;
  std::map<MissingRule, std::vector<Sighting>> missing;
  const auto add = [&](const Sighting& one) {
    if (!one.chart->sheet.grid.has_level(one.read->level) || one.read->is_a_place() || one.count == 0) return;
    for (const Fit& fit : one.read->fits) {
      if (fit.rule().is || !fit.rule().questions.empty()) by_rule[&fit.rule() - legend.rules.data()].push_back(one);
    }
    if (const auto rule = missing_rule_for(one.chart->document.read, *one.read)) missing[*rule].push_back(one);
  };
  std::set<const Chart*> seen;
  for (const World& world : worlds) {
    for (const auto& [chart, at] : world.parts) {
      if (!seen.insert(chart).second) continue;
      for (const ReadLayer& layer : chart->document.read.layers()) {
        if (!chart->sheet.grid.has_level(layer.layer->level)) continue;
        const std::vector<Index> counts = layer.layer->count_tiles();
        for (std::size_t kind = 0; kind < counts.size(); ++kind)
          add({&layer.things[kind], chart, &layer, counts[kind]});
      }
      for (const ReadThing& object : chart->document.read.objects()) add({&object, chart, nullptr, 1});
    }
  }
  std::vector<Subject> subjects;
  subjects.reserve(by_rule.size() + missing.size());
  for (auto& [rule, sightings] : by_rule) subjects.push_back({rule, fields.rules[rule], std::move(sightings)});
  for (auto& [rule, sightings] : missing) subjects.push_back({-1, fields_of_missing(rule), std::move(sightings)});
  return subjects;
}

std::vector<Pos> cells_of(const Sighting& sighting) {
  const SceneGrid& grid = sighting.chart->sheet.grid;
  if (sighting.layer == nullptr) {
    const auto [shapes, to_cells] = grid.shapes_of(*sighting.read);
    try {
      return FootprintFinder().find(shapes, to_cells, ShapeUse::other, grid.all(), 16).cells;
    } catch (const FootprintFinder::TooLarge&) {
      return {};
    }
  }
  const GridLayer& layer = *sighting.layer->layer;
  const Transform to_cells = grid.to_cells(layer.level, layer.corner);
  const auto wanted = static_cast<std::size_t>(sighting.read - sighting.layer->things.data());
  std::vector<Pos> cells;
  layer.for_each_tile([&](const GridLayer::Patch& patch, Pos at, std::size_t kind) {
    if (kind == wanted)
      grid.all().held_by(SceneGrid::box_of_tile(to_cells, layer, patch.corner, at)).for_each([&](Pos cell) {
        cells.push_back(cell);
      });
  });
  return cells;
}

}  // namespace gridreach::detail
