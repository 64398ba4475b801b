#include <algorithm>

#include "base/near_miss.hpp"
#include "base/words.hpp"
#include "formats/legend/review.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

using WordSet = std::set<std::string>;

// Calls `visit` with each word that a rule's matchers could find in a thing. `visit` may change the word.
template <class Visit>
void for_each_word(Thing& thing, const Visit& visit) {
  for (Texts* words : {&thing.layers, &thing.classes, &thing.layer_classes}) std::ranges::for_each(*words, visit);
  visit(thing.name);
  visit(thing.tileset);
  Properties renamed;
  for (auto& [name, property] : thing.properties) {
    std::string word = name;
    visit(word);
    std::ranges::for_each(property.values, visit);
    std::ranges::for_each(property.enum_names, visit);
    renamed.emplace(word, std::move(property));
  }
  thing.properties = std::move(renamed);
}

WordSet words_of(const Rule& rule) {
  WordSet words;
  for (const Texts* some : {&rule.layers, &rule.classes, &rule.names, &rule.tilesets, &rule.value_names, &rule.has})
    words.insert(some->begin(), some->end());
  for (const auto& [name, values] : rule.where) {
    words.insert(name);
    words.insert(values.begin(), values.end());
  }
  return words;
}

// Whether the names differ only in a final digit or capital, like key1 and key2, or KeyA and KeyB.
bool are_in_a_series(const std::string& a, const std::string& b) {
  const auto is_a_mark = [](char c) { return is_digit(c) || (c >= 'A' && c <= 'Z'); };
  return a.size() == b.size() && a.starts_with(b.substr(0, b.size() - 1)) && is_a_mark(a.back()) && is_a_mark(b.back());
}

bool fits_if_respelled(const Rule& rule, Thing thing, const std::string& found, const std::string& wanted) {
  if (Fit::of(rule, thing)) return false;
  for_each_word(thing, [&](std::string& word) {
    if (word == found) word = wanted;
  });
  return Fit::of(rule, thing).has_value();
}

// Finds rules that would match a thing if one similar word, which no rule uses, were spelled as in the rule. If the
// file also contains the rule's spelling, only a difference in letter case is reported.
void find_misspelled_matchers(const Interpreter& read, Faults& faults) {
  WordSet in_rules;
  for (const Rule& rule : read.legend().rules) in_rules.merge(words_of(rule));
  std::map<std::string, std::vector<const ReadThing*>> in_file;
  for (const ReadThing* one : read.all()) {
    if (one->is_a_place() || one->needs_no_rule) continue;
    Thing thing = *one->thing;
    for_each_word(thing, [&](const std::string& word) {
      if (!word.empty() && !to_number(word)) in_file[word].push_back(one);
    });
  }
  for (const Rule& rule : read.legend().rules) {
    for (const std::string& wanted : rule.is == Meaning::ignore ? WordSet() : words_of(rule)) {
      for (const auto& entry : in_file) {
        const std::string& found = entry.first;
        if (!is_near_miss(wanted, found) || in_rules.contains(found)) continue;
        if (in_file.contains(wanted) && edit_distance(wanted, found) > 0) continue;
        const auto missed = std::ranges::find_if(entry.second, [&](const ReadThing* one) {
          const bool has_own_rule = one->rule() != nullptr && !one->rule()->ignores_the_rest();
          if (has_own_rule && (one->rule() < &rule || are_in_a_series(wanted, found))) return false;
          return fits_if_respelled(rule, *one->thing, found, wanted);
        });
        if (missed == entry.second.end()) continue;
        faults.add(
            Fault::spelling, cat(rule.line, found),
            cat(read.input().name(), ": ", (*missed)->label(), " has ", in_quotes(found), " where the rule at line ",
                rule.line, " has ", in_quotes(wanted), "; spell them alike, or give it a rule of its own"));
      }
    }
  }
}

// Godot names the copies of Target as Target2 and so on. A sprite needs no rule, so a copy could be left out unnoticed.
void find_copies_without_a_rule(const Interpreter& read, Faults& faults) {
  const auto stem = [](const std::string& name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); };
  for (const ReadThing& one : read.objects()) {
    if (!one.needs_no_rule || one.rule() != nullptr) continue;
    const std::string& found = one.thing->name;
    for (const Rule& rule : read.legend().rules) {
      for (const std::string& wanted : rule.is == Meaning::ignore ? Texts() : rule.names) {
        if (stem(wanted) != stem(found) || !fits_if_respelled(rule, *one.thing, found, wanted)) continue;
        faults.add(Fault::spelling, cat(rule.line, found),
                   cat(read.input().name(), ": ", one.label(), " seems to be a copy of ", in_quotes(wanted),
                       "; add its name to the rule at line ", rule.line, ", or give it a rule of its own"));
      }
    }
  }
}

// Reports a {property} in two cases: no thing that the rule matched has it, but one has a similar name; or one thing
// has it in a different letter case.
void find_misspelled_property(const Input& input, const Rule& rule, const std::string& name,
                              std::span<const ReadThing* const> matched, Faults& faults) {
  const auto has_it = [&](const ReadThing* one) {
    return one->thing->properties.contains(name) || (name == "name" && !one->thing->name.empty()) || name == "class";
  };
  const bool some_have_it = std::ranges::any_of(matched, has_it);
  const Texts read = rule.properties_read();
  for (const ReadThing* one : matched) {
    if (has_it(one)) continue;
    for (const auto& [own, property] : one->thing->properties) {
      const bool is_near = some_have_it ? edit_distance(own, name) == 0 && !property.values.empty()
                                        : nearest_spelling(name, Texts{own}).has_value();
      if (!is_near || std::ranges::count(read, own) > 0) continue;
      return faults.add(Fault::spelling, cat(rule.line, '{', name),
                        cat(input.name(), ": the rule at line ", rule.line, " reads {", name, "}, which ", one->label(),
                            " does not have; did you mean {", own, "}?"));
    }
  }
}

void find_misspelled_properties(const Interpreter& read, Faults& faults) {
  std::map<const Rule*, std::vector<const ReadThing*>> matched;
  for (const ReadThing* one : read.all()) {
    for (const Fit& fit : one->fits) matched[&fit.rule()].push_back(one);
  }
  for (const auto& [rule, things] : matched) {
    for (const std::string& name : rule->properties_read())
      find_misspelled_property(read.input(), *rule, name, things, faults);
  }
}

// Describes what the rule needs from a missing type definition: a default value, or the name of an enum number. Returns
// "" if it needs nothing.
std::string needed_type_information(const Rule& rule, const Thing& thing) {
  Texts asked = rule.properties_read();
  asked.insert(asked.end(), rule.has.begin(), rule.has.end());
  const auto is_word = [](const std::string& text) { return !text.empty() && !to_number(text); };
  for (const auto& [name, values] : rule.where) {
    const auto own = thing.properties.find(name);
    if (own != thing.properties.end() && !own->second.unknown_type.empty() && std::ranges::any_of(values, is_word))
      return cat("the values of the type ", in_quotes(own->second.unknown_type));
    asked.push_back(name);
  }
  for (const std::string& name : asked) {
    if (thing.properties.contains(name) || name == "name" || name == "class") continue;
    if (std::ranges::count(thing.unknown_properties, name) > 0)
      return cat("the default of ", in_quotes(name), " in its script");
    if (thing.has_unknown_defaults) return cat("the default of ", in_quotes(name), " in its class");
    for (const auto& [own, property] : thing.properties) {
      if (!property.unknown_type.empty() && name.starts_with(own + '.'))
        return cat("the defaults of the type ", in_quotes(property.unknown_type));
    }
  }
  return !rule.match.empty() && thing.has_unknown_defaults ? "the defaults of its class" : "";
}

std::string remedy_for_missing_type(const Thing& thing, const std::string& need, const std::string& unread_project) {
  if (!thing.node_type.empty() && need.starts_with("the values")) return "; give the rule their numbers instead";
  if (!thing.node_type.empty()) return "; only a literal default in GDScript is read, so set the property in the scene";
  return unread_project.empty() ? "; keep the .tiled-project that defines it beside or above the map"
                                : "; " + unread_project;
}

void find_missing_types(const Interpreter& read, Faults& faults) {
  const std::string& unread = read.scene().unread_project;
  for (const Rule& rule : read.legend().rules) {
    if (rule.where.empty() && rule.has.empty() && rule.match.empty() && rule.properties_read().empty()) continue;
    Rule without_property_matchers = rule;
    without_property_matchers.where = {};
    without_property_matchers.has = {};
    without_property_matchers.match = {};
    for (const ReadThing* one : read.all()) {
      if (one->is_a_place() || (one->rule() != nullptr && one->rule() < &rule) ||
          (one->needs_no_rule && one->rule() != &rule))
        continue;
      const std::string need = needed_type_information(rule, *one->thing);
      if (need.empty() || !Fit::of(without_property_matchers, *one->thing)) continue;
      faults.add(Fault::project, need,
                 cat(read.input().name(), ": for ", one->label(), ", the rule at line ", rule.line, " needs ", need,
                     remedy_for_missing_type(*one->thing, need, unread)));
    }
  }
}

// Finds objects whose script starts like a link's pattern but does not match the rest. Without this check, the link
// would be dropped silently.
void find_malformed_links(const Interpreter& read, const Rule& rule, Faults& faults) {
  Rule by_starts = rule;
  for (Rule::Match& match : by_starts.match) {
    for (Pattern& text : match.texts) {
      if (!text.captured_names().empty() && !text.start().empty()) text = Pattern(text.start() + '*');
    }
  }
  for (const ReadThing& one : read.objects()) {
    const bool is_taken = one.is_a_place() || one.needs_no_rule ||
                          (one.rule() != nullptr && (one.rule() <= &rule || !one.means(Meaning::ignore)));
    if (is_taken || !Fit::of(by_starts, *one.thing) || Fit::of(rule, *one.thing)) continue;
    faults.add(
        Fault::reference,
        cat(read.input().name(), ": ", one.label(), " begins like a link of the rule at line ", rule.line,
            ", but does not fit its pattern; fix it, give it an earlier rule, or give that rule broken = \"ignore\""));
  }
}

}  // namespace

void review_words(const Interpreter& read, Faults& faults) {
  for (const Rule& rule : read.legend().rules) {
    if (rule.is == Meaning::link && !rule.captured_names().empty() && !rule.ignores_broken)
      find_malformed_links(read, rule, faults);
  }
  find_misspelled_properties(read, faults);
  find_missing_types(read, faults);
  find_misspelled_matchers(read, faults);
  find_copies_without_a_rule(read, faults);
}

}  // namespace gridreach::detail
