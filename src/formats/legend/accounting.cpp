#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/legend_fields.hpp"
#include "formats/legend/legend_text.hpp"
#include "formats/legend/review.hpp"
#include "formats/text/characters.hpp"
#include "map/condition.hpp"

namespace gridreach::detail {
namespace {

bool is_among(std::span<const Index> levels, Index level) { return std::ranges::count(levels, level) > 0; }

MissingRule rule_for(const Thing& thing) {
  using enum MissingRule::By;
  // A rule for a bare type such as Area2D would also match every node of that type that is added later.
  if (thing.classes == Texts{thing.node_type}) return {name, "", toml_string(thing.name)};
  if (!thing.classes.empty()) return {class_name, "", toml_string(thing.classes[0])};
  if (!thing.value) return {layer, "", toml_string(thing.layers.back())};
  return {value, toml_string(thing.layers.back()),
          thing.name.empty() ? cat(thing.value->as<double>()) : toml_string(thing.name)};
}

// Whether a matching rule names this thing by value, tile or class. Rules that only restrict sides or give a cost count
// too.
bool is_named(const ReadThing& one) {
  return std::ranges::any_of(one.fits, [](const Fit& fit) {
    const Rule& rule = fit.rule();
    return !rule.values.empty() || !rule.value_names.empty() || !rule.tiles.empty() || !rule.classes.empty();
  });
}

// A tile drawn over an IntGrid is only decoration and needs no rule, unless it has an enum tag.
bool is_left_over(const Interpreter& read, const ReadThing& one) {
  const bool has_own_rule = one.rule() != nullptr && !one.rule()->ignores_the_rest();
  return read.scene().is_from_editor && !has_own_rule && !one.needs_no_rule && !one.is_a_place() && !is_named(one) &&
         !(one.thing->decoration && one.thing->classes.empty());
}

class Accountant {
 public:
  Accountant(const Interpreter& read, Faults& faults, LeftOutCounts& left_out)
      : read_(read), faults_(faults), left_out_(left_out) {}

  void check(const ReadThing& one) {
    for (const Fit& fit : one.fits) {
      for (const std::string& field : fit.rule().questions) {
        const std::string place = cat("line ", fit.rule().line);
        const std::string key = cat(std::string(20 - place.size(), ' '), place, field);  // so that they sort by line
        faults_.add(Fault::question, key, cat(place, ", for ", kind_of(one), ": ", field, " = ", choices_for(field)));
      }
    }
    for (const std::string& fault : one.faults) faults_.add(Fault::reference, located(fault));
  }

  void count_left_over(const ReadThing& one, Index count) {
    const Thing& thing = *one.thing;
    const bool is_by_layer = thing.classes.empty() && (!thing.value || thing.name.empty());
    const std::string& name =
        is_by_layer ? thing.layers.back() : (thing.classes.empty() ? thing.name : thing.classes[0]);
    if (!is_utf8(name)) {
      faults_.add(Fault::spelling,
                  located(cat(in_quotes(name), " is not UTF-8, so no rule can match it; save the file as UTF-8")));
    } else if (one.rule() != nullptr) {
      left_out_[{is_by_layer, name}] += count;
    } else {
      faults_.add(rule_for(thing), count, cat(one.label(), " in ", read_.input().name()));
    }
  }

  // For an image layer or a level's own properties, which have no cells. Reports an error if a rule selects the thing
  // by a property, a class or its own name, and would have to put it on the map.
  void check_without_cells(const Thing& thing, const std::string& what, const char* remedy) {
    const auto has = [&](const std::string& name) { return thing.properties.contains(name); };
    for (const Rule& rule : read_.legend().rules) {
      const bool names_it = (!thing.layers.empty() && std::ranges::count(rule.layers, thing.layers.back()) > 0) ||
                            !rule.classes.empty() || !rule.has.empty() || !rule.match.empty() ||
                            std::ranges::any_of(rule.where, has, [](const auto& entry) { return entry.first; });
      if (!rule.is || !(names_it || rule.ignores_the_rest()) || !Fit::of(rule, thing)) continue;
      if (rule.ignores_the_rest() && !thing.layers.empty()) ++left_out_[{true, thing.layers.back()}];
      if (rule.is == Meaning::ignore || rule.is == Meaning::floor) return;
      return faults_.add(Fault::placement, located(cat("the rule at line ", rule.line, " matches ", what,
                                                       ", which has no cells; ", remedy)));
    }
  }

 private:
  [[nodiscard]] std::string located(const std::string& sentence) const {
    return cat(read_.input().name(), ": ", sentence);
  }

  static std::string kind_of(const ReadThing& one) {
    if (!one.thing->classes.empty()) return "the class " + in_quotes(one.thing->classes[0]);
    if (one.object == nullptr || one.is_a_place()) return one.label();
    return cat(one.label(), " in layer ", in_quotes(one.thing->layers.back()));
  }

  const Interpreter& read_;
  Faults& faults_;
  LeftOutCounts& left_out_;
};

// A raster's value that no rule matches is floor. That is not evident for a negative number, or if the legend closes no
// cell at all and the value is not the 1 or the white of a mask.
void account_for_values(const Interpreter& read, Faults& faults) {
  const Legend& legend = read.legend();
  if (read.scene().is_from_editor || read.scene().has_default_map || legend.names_empty) return;
  const bool closes_cells = legend.has_rule([](const Rule& rule) {
    return rule.is == Meaning::wall || rule.is == Meaning::void_ || rule.is == Meaning::door || !rule.enter.empty() ||
           !rule.exit.empty() || rule.is == Meaning::hole || rule.is == Meaning::deadly;
  });
  Texts unclear;
  for (const ReadThing* one : read.all()) {
    const Thing& thing = *one->thing;
    if (!thing.value || !one->fits.empty()) continue;
    const bool is_plain = thing.colour ? thing.colour == 0xFFFFFF : (thing.value == 1 || thing.value == 255);
    if (thing.value < 0 || (!closes_cells && !is_plain)) unclear.push_back(one->label());
  }
  if (unclear.empty()) return;
  faults.add(Fault::value, cat(read.input().name(), ": no rule says whether this is open: ", list(unclear, 6),
                               R"(; give it a rule, or begin the legend with empty = "wall" or empty = "floor")"));
}

}  // namespace

std::optional<MissingRule> missing_rule_for(const Interpreter& read, const ReadThing& one) {
  return is_left_over(read, one) && one.rule() == nullptr ? std::optional(rule_for(*one.thing)) : std::nullopt;
}

void account_for_things(const Interpreter& read, std::span<const Index> levels, Faults& faults,
                        LeftOutCounts& left_out) {
  Accountant accountant(read, faults, left_out);
  for (const ReadThing& object : read.objects()) {
    if (!is_among(levels, object.level)) continue;
    accountant.check(object);
    if (is_left_over(read, object)) accountant.count_left_over(object, 1);
  }
  for (const ReadLayer& layer : read.layers()) {
    if (!is_among(levels, layer.layer->level)) continue;
    std::vector<Index> counts;
    for (const ReadThing& tile : layer.things) {
      accountant.check(tile);
      if (!is_left_over(read, tile)) continue;
      if (counts.empty()) counts = layer.layer->count_tiles();
      accountant.count_left_over(tile, counts[&tile - layer.things.data()]);
    }
  }
  account_for_values(read, faults);
  for (const Thing& picture : read.scene().image_layers) {
    accountant.check_without_cells(picture, "the image layer " + in_quotes(picture.layers.back()),
                                   R"(draw it with tiles or objects, or give it an earlier rule with is = "ignore")");
  }
  for (const Index level : levels) {
    const Thing& own = read.scene().levels[level].own;
    Texts names;
    for (const auto& entry : own.properties) names.push_back(in_quotes(entry.first));
    if (names.empty()) continue;
    accountant.check_without_cells(own, cat("a property of the map itself (", list(names, 4), ')'),
                                   "move it to an object, or give that rule a layer");
  }
}

std::set<std::string> names_given_by(const Interpreter& read) {
  std::set<std::string> given;
  for (const ReadThing* thing : read.all()) {
    if (thing->gives_names()) given.insert(thing->names.begin(), thing->names.end());
  }
  const auto add_literal_names = [&](const Rule& rule) {
    for (const std::string& name :
         rule.is == Meaning::key ? rule.key : (rule.is == Meaning::plate ? rule.gives : rule.toggles)) {
      if (name.find('{') == std::string::npos) given.insert(name);
    }
  };
  std::ranges::for_each(read.legend().rules, add_literal_names);
  std::ranges::for_each(read.legend().places, add_literal_names, &LegendPlace::rule);
  return given;
}

void add_unknown_names(const Interpreter& read, std::span<const Index> levels, const std::set<std::string>& given,
                       std::vector<UnknownName>& unknown) {
  std::set<std::string> noted;
  for (const UnknownName& one : unknown) noted.insert(one.name);
  for (const ReadThing* thing : read.all()) {
    for (const auto& [field, entries] : thing->conditions) {
      for (const std::string& entry : entries) {
        const std::string name(parse_amount(entry).name);
        if (given.contains(name) || !is_among(levels, thing->level) || !noted.insert(name).second) continue;
        unknown.push_back({name, cat(in_quotes(name), ", in the '", field, "' of ", thing->label(),
                                     read.scope().empty() ? "" : " in " + read.input().name())});
      }
    }
  }
}

}  // namespace gridreach::detail
