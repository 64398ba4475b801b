// One rule may match things of several sorts, such as the walls and the floor of one layer. A split puts a rule for
// each sort before it, and each of those is a new question.
#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/legend_text.hpp"
#include "interactive/choices.hpp"

namespace gridreach::detail {
namespace {

constexpr std::size_t most_sorts_by_property = 12, most_sorts = 80, most_properties = 5;

// The matchers that pick a thing's sort, or none if it has no such attribute.
using SortOf = std::function<RuleFields(const Thing&)>;

void add_split(const Subject& subject, const std::string& attribute, std::size_t most, const SortOf& sort_of,
               std::vector<Choice>& choices) {
  std::set<RuleFields> sorts;
  for (const Sighting& one : subject.sightings) sorts.insert(sort_of(*one.read->thing));
  if (sorts.size() < 2 || sorts.size() > most) return;
  Choice& choice = choices.emplace_back(Choice{cat("They differ by ", attribute, " (", sorts.size(), " sorts)"), {}});
  for (RuleFields sort : sorts) {
    if (sort.empty()) continue;  // those things keep the old rule
    sort.emplace_back("is", unanswered);
    choice.edits.push_back(edit_for_some_of(subject, sort, std::ssize(choice.edits)));
  }
}

RuleFields one_field(const char* name, const std::string& text) {
  return text.empty() ? RuleFields() : RuleFields{{name, toml_string(text)}};
}

}  // namespace

std::vector<Choice> choices_of_splits(const Subject& subject) {
  std::vector<Choice> choices;
  add_split(
      subject, "class", most_sorts,
      [](const Thing& thing) { return one_field("class", thing.classes.empty() ? "" : thing.classes[0]); }, choices);
  const std::string old_where = subject["where"];
  const std::string start = old_where.empty() ? "{ " : old_where.substr(0, old_where.size() - 2) + ", ";
  // A property that more of them have is more likely to say what they are.
  std::multimap<Index, std::string> by_number_without;
  for (const auto& [name, values] : subject.properties())
    by_number_without.emplace(values.contains("") ? values.at("") : 0, name);
  const std::size_t most_choices = choices.size() + most_properties;
  for (const auto& [without, name] : by_number_without) {
    if (choices.size() == most_choices) break;
    const auto sort_of = [&, &key = name](const Thing& thing) {
      const auto found = thing.properties.find(key);
      if (found == thing.properties.end() || found->second.values.size() != 1 ||
          found->second.refers != Property::Refers::no || !found->second.points.empty())
        return RuleFields();
      return RuleFields{{"where", cat(start, toml_key(key), " = ", toml_string(found->second.values[0]), " }")}};
    };
    const std::size_t before = choices.size();
    add_split(subject, name, most_sorts_by_property, sort_of, choices);
    if (choices.size() > before) choices.back().is_rare = without > 0;
  }
  const auto by_tile = [](const Thing& thing) {
    if (!thing.tile && !thing.atlas_tile) return RuleFields();
    RuleFields fields = one_field("tileset", thing.tileset);
    fields.emplace_back("tile", thing.atlas_tile ? toml_string(tile_text(thing)) : tile_text(thing));
    return fields;
  };
  add_split(subject, "tile", most_sorts, by_tile, choices);
  if (subject.sightings[0].layer == nullptr) {
    const std::size_t before = choices.size();
    add_split(
        subject, "name", most_sorts_by_property, [](const Thing& thing) { return one_field("name", thing.name); },
        choices);
    if (choices.size() > before) choices.back().is_rare = !subject["class"].empty();
  }
  add_split(
      subject, "layer", most_sorts,
      [](const Thing& thing) { return one_field("layer", thing.layers.empty() ? "" : thing.layers.back()); }, choices);
  return choices;
}

}  // namespace gridreach::detail
