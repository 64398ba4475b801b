// The places that a link could lead to, as its properties suggest.
#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/legend_text.hpp"
#include "formats/legend/survey.hpp"
#include "formats/text/text.hpp"
#include "interactive/choices.hpp"

namespace gridreach::detail {
namespace {

bool points_in_its_map(const Sighting& one, const Property& property, const std::string& value) {
  const auto has_that_name = [&](const ReadThing& other) { return &other != one.read && other.thing->name == value; };
  return property.refers == Property::Refers::yes || !property.points.empty() ||
         std::ranges::any_of(one.chart->document.read.objects(), has_that_name);
}

bool is_name_of_a_map(const Sighting& one, const Property& /*property*/, const std::string& value) {
  return names_a_map(one.chart->document, value);
}

bool is_a_word(const Sighting& /*one*/, const Property& /*property*/, const std::string& value) {
  return !to_number(value) && value != "true" && value != "false";
}

// For "teleport cave,4,7,slow", it is "teleport". Empty if the value is no such command.
std::string verb_of_command(const Sighting& one, std::string_view value) {
  const std::size_t space = value.find(' ');
  if (space == std::string_view::npos || value.find_first_of("*{}") < space) return "";
  const std::vector<std::string_view> parts = split_at(value.substr(space + 1), ',');
  if (parts.size() < 3 || !to_integer(parts[1]) || !to_integer(parts[2]) ||
      !names_a_map(one.chart->document, std::string(parts[0])))
    return "";
  return std::string(value.substr(0, space));
}

}  // namespace

std::vector<Choice> choices_of_commands(const Subject& subject) {
  if (!subject["match"].empty()) return {};
  std::map<std::string, std::set<std::string>> names_by_verb;  // as patterns, such as "action*"
  for (const Sighting& one : subject.sightings) {
    for (const auto& [name, property] : one.read->thing->properties) {
      const std::string verb = property.values.size() == 1 ? verb_of_command(one, property.values[0]) : "";
      if (!verb.empty()) names_by_verb[verb].insert(name.substr(0, name.find_last_not_of("0123456789") + 1) + '*');
    }
  }
  std::vector<Choice> choices;
  for (const auto& [verb, names] : names_by_verb) {
    Choice& choice = choices.emplace_back(Choice{cat("Those with ", verb, " are warps"), {}});
    for (const std::string& name : names) {
      for (const char* rest : {",*", ""}) {
        const RuleFields fields{
            {"match", cat("{ ", toml_key(name), " = ", toml_string(cat(verb, " {map},{x},{y}", rest)), " }")},
            {"is", R"("link")"},
            {"map", R"("{map}")"},
            {"at", R"("{y},{x}")"},
            {"one_way", "true"},
            {"forced", cat(unanswered)}};
        choice.edits.push_back(edit_for_some_of(subject, fields, std::ssize(choice.edits)));
      }
    }
  }
  return choices;
}

std::vector<Choice> choices_of_destinations(const Subject& link) {
  std::vector<Choice> choices;
  const auto add = [&](std::string words, const RuleFields& fields) {
    RuleFields changes{{"to", ""}, {"map", ""}, {"at", ""}, {"pixels", ""}, {"one_way", "true"}};
    changes.insert(changes.end(), fields.begin(), fields.end());
    choices.push_back({std::move(words), {edit_of(link, changes)}});
  };
  Texts maps, words;
  std::string x, y;
  for (const auto& [name, values] : link.properties()) {
    if (has_value(link, name, points_in_its_map))
      add(cat("To what its ", name, " points at"), {{"to", reference_to(name)}});
    if (has_value(link, name, is_a_word)) (has_value(link, name, is_name_of_a_map) ? maps : words).push_back(name);
    if (x.empty() && has_a_word_of(name, {"x", "col", "column"})) x = name;
    if (y.empty() && has_a_word_of(name, {"y", "row"})) y = name;
  }
  const auto add_by_position = [&](const std::string& start, const std::string& map) {
    const RuleFields fields{{"map", map}, {"at", toml_string(cat('{', y, "},{", x, '}'))}};
    if (x.empty() || y.empty()) return;
    add(cat(start, " the cell at ", x, " and ", y), fields);
    add(cat(start, " the pixel at ", x, " and ", y), {fields[0], fields[1], {"pixels", "true"}});
  };
  const std::string start = toml_string(cat(start_of_map));
  for (const std::string& map : maps) {
    add(cat("To the start of the map in ", map), {{"map", reference_to(map)}, {"to", start}});
    for (const std::string& name : words)
      add(cat("To the map in ", map, ", at the object in ", name),
          {{"map", reference_to(map)}, {"to", reference_to(name)}});
    add_by_position(cat("To the map in ", map, ", at"), reference_to(map));
  }
  add_by_position("To", "");
  add("To the start of the next level", {{"map", toml_string(cat(next_map))}, {"to", start}});
  if (link.count() > 1) add("To each other", {{"one_way", "false"}});
  return choices;
}

}  // namespace gridreach::detail
