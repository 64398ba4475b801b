// The ways in which the level's keys, switches and plates could open a door, or unlock a goal.
#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/legend_text.hpp"
#include "formats/legend/survey.hpp"
#include "interactive/choices.hpp"

namespace gridreach::detail {
namespace {

// Does the property refer to a thing of `to`, by its id or its name?
bool refers_to(const Subject& from, const std::string& name, const Subject& to) {
  return has_value(from, name, [&](const Sighting& one, const Property& property, const std::string& value) {
    return std::ranges::any_of(to.sightings, [&](const Sighting& other) {
      return &other.chart->document == &one.chart->document && other.read->object != nullptr &&
             value == (property.refers == Property::Refers::no ? other.read->thing->name : other.read->object->id);
    });
  });
}

// Small numbers are equal by chance, so they count only if `takes_numbers`.
bool have_a_value_in_common(const std::map<std::string, Index>& one, const std::map<std::string, Index>& other,
                            bool takes_numbers) {
  return std::ranges::any_of(one, [&](const auto& entry) {
    const std::string& value = entry.first;
    return !value.empty() && value != "true" && value != "false" && other.contains(value) &&
           (takes_numbers || !to_number(value));
  });
}

const char* field_with_name_of(const Subject& opener) {
  if (opener.means(Meaning::key)) return "key";
  return opener.means(Meaning::switch_) ? "toggles" : "gives";
}

// It has one name, which is no {property}.
bool has_plain_name(const Subject& opener) {
  const std::string name = opener[field_with_name_of(opener)];
  return name.starts_with('"') && name != unanswered && name.find('{') == std::string::npos;
}

class Openers {
 public:
  explicit Openers(const Subject& lock) : lock_(lock), is_door_(lock.means(Meaning::door)) {}

  void add_pairings(const Subject& opener) {
    const auto of_lock = lock_.properties(), of_opener = opener.properties();
    for (const auto& [name, values] : of_opener) {
      if (!refers_to(opener, name, lock_)) continue;
      add(cat("The ", opener.name(), " that points at it"), {{"unlocked", lock_.count() > 1 ? cat(unanswered) : ""}},
          {edit_of(opener, {{"opens", reference_to(name)}})});
    }
    for (const auto& [name, values] : of_lock) {
      const RuleFields by_property{{"key", reference_to(name)},
                                   {"unlocked", values.contains("") ? cat(unanswered) : ""}};
      if (refers_to(lock_, name, opener))
        add(cat("The ", opener.name(), " that its ", name, " points at"), by_property);
      for (const auto& [other, its_values] : of_opener) {
        const bool takes_numbers = name == other || has_a_word_of(name, {"key", "lock", "needs"});
        if (!opener.means(Meaning::key) || !have_a_value_in_common(values, its_values, takes_numbers)) continue;
        add(cat(opener.name(), " whose ", other, " is its ", name), by_property,
            {edit_of(opener, {{"key", reference_to(other)}})});
      }
    }
  }

  void add_by_name(const Subject& opener) {
    const char* field = field_with_name_of(opener);
    const std::string name = has_plain_name(opener) ? opener[field] : own_name_of(opener);
    const std::vector<LegendEdit> naming{edit_of(opener, {{field, name}})};
    const bool is_key = opener.means(Meaning::key);
    if (is_key && has_plain_name(opener)) key_names_.push_back(name);
    add(cat(opener.count() > 1 ? "Any " : "", opener.name()), {{is_key && is_door_ ? "key" : "needs", name}}, naming);
    if (opener.count() > 1 && !opener.means(Meaning::switch_))
      add(cat("All ", opener.count(), " of ", opener.name()),
          {{"needs", cat(name.substr(0, name.size() - 1), '*', opener.count(), '"')}}, naming);
  }

  std::vector<Choice> finish() && {
    if (is_door_ && key_names_.size() > 1) add("Any key", {{"key", cat('[', list(key_names_), ']')}});
    const RuleFields no_door{{"whole", ""}, {"spends", ""}};
    const auto as = [&](const char* meaning) {
      RuleFields fields = no_door;
      fields.emplace_back("is", toml_string(meaning));
      return fields;
    };
    add(is_door_ ? "Nothing: it is always open" : "Nothing", is_door_ ? as("floor") : RuleFields());
    if (is_door_) add("Nothing: it stays shut", as("wall"));
    return std::move(choices_);
  }

 private:
  void add(std::string words, const RuleFields& fields, std::vector<LegendEdit> edits = {}) {
    RuleFields changes{{"key", ""}, {"needs", ""}, {"unlocked", ""}};
    changes.insert(changes.end(), fields.begin(), fields.end());
    edits.push_back(edit_of(lock_, changes));
    choices_.push_back({std::move(words), std::move(edits)});
  }

  const Subject& lock_;
  bool is_door_;
  Texts key_names_;
  std::vector<Choice> choices_;
};

}  // namespace

std::vector<Choice> choices_of_openers(const Subject& lock, const std::vector<Subject>& all) {
  std::vector<const Subject*> givers;
  for (const Subject& other : all) {
    if (other.sightings[0].read->gives_names()) givers.push_back(&other);
  }
  Openers openers(lock);
  for (const Subject* giver : lock.means(Meaning::door) ? givers : std::vector<const Subject*>())
    openers.add_pairings(*giver);
  for (const Subject* giver : givers) openers.add_by_name(*giver);
  return std::move(openers).finish();
}

}  // namespace gridreach::detail
