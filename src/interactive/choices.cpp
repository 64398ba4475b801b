#include "interactive/choices.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/legend_fields.hpp"
#include "formats/legend/legend_text.hpp"
#include "formats/legend/survey.hpp"

namespace gridreach::detail {
namespace {

// The fields that say where things lie or can be entered, and not what they are.
bool outlives_a_meaning(const std::string& field) {
  return is_a_matcher(field) || field == "size" || field == "enter" || field == "exit" || field == "sides";
}

std::vector<Choice> choices_of_meanings(const Subject& subject) {
  const std::string ask(unanswered), opens = subject["opens"];
  const bool are_tiles = subject.sightings[0].layer != nullptr;
  std::vector<Choice> choices;
  const auto add = [&](const char* words, const char* meaning, bool is_usual, const RuleFields& further = {}) {
    RuleFields changes;
    for (const auto& [field, value] : subject.fields) {
      if (!outlives_a_meaning(field) && field != "is") changes.emplace_back(field, "");
    }
    changes.emplace_back("is", toml_string(meaning));
    changes.insert(changes.end(), further.begin(), further.end());
    choices.push_back({words, {edit_of(subject, changes)}, !is_usual});
  };
  const auto giving = [&](const char* field) {
    return opens.empty() ? std::pair<std::string, std::string>(field, own_name_of(subject))
                         : RuleFields::value_type("opens", opens);
  };
  add("Wall", "wall", true);
  add("Floor", "floor", are_tiles);
  add("Ignore", "ignore", true);
  add("Start", "start", !are_tiles);
  add("Goal", "goal", !are_tiles);
  add("Key", "key", !are_tiles, {giving("key"), {"spent", ask}});
  add("Door", "door", !are_tiles, {{"key", ask}});
  add("Item", "item", !are_tiles);
  add("Block to push", "block", false);
  add("Target for a block", "target", false);
  add("Warp", "link", false, {{"to", ask}, {"forced", ask}});
  add("Locked goal", "goal", false, {{"needs", ask}});
  add("Switch", "switch", false, {giving("toggles")});
  add("Pressure plate", "plate", false, {giving("gives")});
  add("Ice", "floor", false, {{"ice", "true"}});
  add("Bridge", "floor", false, {{"over", "true"}});
  add("Hole", "hole", false);
  add("Deadly", "deadly", false);
  add("Void", "void", false);
  std::ranges::move(choices_of_commands(subject), std::back_inserter(choices));
  std::ranges::move(choices_of_splits(subject), std::back_inserter(choices));
  return choices;
}

std::vector<Choice> choices_of_key_names(const Subject& key) {
  std::vector<Choice> choices{
      {key.count() == 1 ? "Yes" : "Yes, they are all alike", {edit_of(key, {{"key", own_name_of(key)}})}}};
  for (const auto& [name, values] : key.properties()) {
    if (values.size() > 1)
      choices.push_back({"No, they differ by " + name, {edit_of(key, {{"key", reference_to(name)}})}});
  }
  std::ranges::move(choices_of_splits(key), std::back_inserter(choices));
  return choices;
}

// Is some key that the door asks for used up?
bool spends_a_key(const Subject& door, const std::vector<Subject>& all) {
  std::set<std::string> wanted;
  for (const Sighting& one : door.sightings) {
    wanted.insert(one.read->names.begin(), one.read->names.end());
    for (const std::string& term : one.read->condition("needs")) wanted.insert(term.substr(0, term.find('*')));
  }
  const auto is_wanted = [&](const Sighting& one) {
    return std::ranges::any_of(one.read->names, [&](const std::string& name) { return wanted.contains(name); });
  };
  return std::ranges::any_of(
      all, [&](const Subject& key) { return key["spent"] == "true" && std::ranges::any_of(key.sightings, is_wanted); });
}

// A legend counts keys that are used up with `spends`, and kept ones with `needs = "name*count"`. So the question
// opens again when the keys change from one kind to the other.
LegendQuestion question_of_count(const Subject& door, bool is_spent) {
  const std::string needs = door["needs"], spends = door["spends"];
  const bool counts_kept = needs.find("*{") != std::string::npos, counts_spent = !spends.empty() && spends != "1";
  const std::string name = counts_kept ? needs.substr(0, needs.find("*{")) + '"' : door["key"];
  LegendQuestion question{
      "How many keys does it take?", counts_kept ? is_spent : spends.empty() || (counts_spent && !is_spent), {}};
  if (!name.starts_with('"') || name == unanswered || (!needs.empty() && !counts_kept)) return question;
  for (const auto& [property, values] : door.properties()) {
    const auto is_a_count = [](const auto& entry) { return to_integer(entry.first).value_or(0) >= 1; };
    if (!has_a_word_of(property, {"count", "amount", "number", "keys", "cost", "required", "needed"}) ||
        !std::ranges::all_of(values, is_a_count) || values.size() == values.count("1"))
      continue;
    const RuleFields if_spent{{"key", name}, {"needs", ""}, {"spends", reference_to(property)}};
    const RuleFields if_kept{{"key", ""},
                             {"unlocked", ""},
                             {"spends", ""},
                             {"needs", cat(name.substr(0, name.size() - 1), "*{", property, "}\"")}};
    question.choices.push_back(
        {cat("As many as its ", property, " says"), {edit_of(door, is_spent ? if_spent : if_kept)}});
  }
  if (!question.choices.empty())
    question.choices.push_back({"One", {edit_of(door, {{"key", name}, {"needs", ""}, {"spends", "1"}})}});
  return question;
}

bool has_one_inside_a_wall(const Subject& subject) {
  return std::ranges::any_of(subject.sightings, [](const Sighting& one) {
    const auto is_closed = [&](Pos at) { return one.chart->sheet.map.cell(at) != Cell::open; };
    const std::vector<Pos> cells = cells_of(one);
    return one.layer != nullptr ? std::ranges::any_of(cells, is_closed)
                                : !cells.empty() && std::ranges::all_of(cells, is_closed);
  });
}

// Each tile is a thing of its own.
bool has_two_side_by_side(const Subject& subject) {
  std::map<std::pair<const Chart*, Pos>, Index> owners;
  Index next = 0;
  for (const Sighting& one : subject.sightings) {
    for (const Pos at : cells_of(one)) owners[{one.chart, at}] = one.layer != nullptr ? next++ : next;
    ++next;
  }
  return std::ranges::any_of(owners, [&](const auto& entry) {
    const auto [chart, at] = entry.first;
    return std::ranges::any_of(std::array{Pos{at.row + 1, at.col}, Pos{at.row, at.col + 1}},
                               [&, own = chart](Pos other) {
                                 const auto found = owners.find({own, other});
                                 return found != owners.end() && found->second != entry.second;
                               });
  });
}

}  // namespace

LegendEdit edit_of(const Subject& subject, RuleFields changes) {
  if (subject.rule >= 0) return {LegendEdit::Kind::change, subject.rule, std::move(changes)};
  changes.insert(changes.begin(), subject.fields.begin(), subject.fields.end());
  return {LegendEdit::Kind::insert, -1, std::move(changes)};
}

LegendEdit edit_for_some_of(const Subject& subject, const RuleFields& fields, Index earlier) {
  RuleFields all = subject.fields;
  std::erase_if(all, [](const auto& field) { return !is_a_matcher(field.first); });
  all.insert(all.end(), fields.begin(), fields.end());
  return {LegendEdit::Kind::insert, subject.rule < 0 ? -1 : subject.rule + earlier, std::move(all)};
}

std::vector<Choice> choices_of_starts(const std::vector<Subject>& all) {
  std::vector<Choice> choices;
  for (const Subject& kept : all) {
    Choice choice{"Only " + kept.name(), {}};
    for (const Subject& other : all) {
      if (&other != &kept && other.means(Meaning::start))
        choice.edits.push_back(edit_of(other, {{"is", R"("ignore")"}}));
    }
    if (kept.means(Meaning::start) && !choice.edits.empty()) choices.push_back(std::move(choice));
  }
  return choices;
}

std::string own_name_of(const Subject& subject) {
  std::string name = subject.name();
  if (const std::size_t equals = name.rfind("= "); equals != std::string::npos) name.erase(0, equals + 2);
  std::erase_if(name, [](char c) { return std::string_view("{}*,()?").find(c) != std::string_view::npos; });
  return toml_string(name.empty() ? "it" : name);
}

std::string reference_to(const std::string& property) { return toml_string('{' + property + '}'); }

bool has_value(const Subject& subject, const std::string& property,
               const std::function<bool(const Sighting&, const Property&, const std::string&)>& test) {
  return std::ranges::any_of(subject.sightings, [&](const Sighting& one) {
    const auto found = one.read->thing->properties.find(property);
    return found != one.read->thing->properties.end() &&
           std::ranges::any_of(found->second.values,
                               [&](const std::string& value) { return test(one, found->second, value); });
  });
}

// Some questions are open though the legend has no "?" for them: the level shows that the default may be wrong.
std::vector<LegendQuestion> questions_about(const Subject& subject, const std::vector<Subject>& all) {
  using enum Meaning;
  std::vector<LegendQuestion> questions;
  std::set<std::string> asked;
  const auto ask = [&](const std::string& field, std::string words, std::vector<Choice> choices,
                       bool is_in_doubt = false) {
    asked.insert(field);
    questions.push_back({std::move(words), subject[field] == unanswered || (is_in_doubt && subject[field].empty()),
                         std::move(choices)});
  };
  const auto either = [&](const char* field, const char* if_true, const char* if_false) {
    return std::vector<Choice>{{if_true, {edit_of(subject, {{field, "true"}})}},
                               {if_false, {edit_of(subject, {{field, "false"}})}}};
  };
  ask("is", subject.count() == 1 ? "What is it?" : "What are they?", choices_of_meanings(subject));
  if (subject["is"] == unanswered) return questions;
  if (subject.means(key) && subject["key"] == unanswered)
    ask("key", subject.count() == 1 ? "Is it the only key of its sort?" : "Does each open the same doors?",
        choices_of_key_names(subject));
  if (subject.means(key))
    ask("spent", "Do doors use these keys up?",
        either("spent", "Yes, a door uses one up", "No, the player keeps them"));
  if (subject.means(key) || subject.means(item) || subject.means(switch_)) {
    const bool is_in_doubt = has_one_inside_a_wall(subject);
    ask("touch",
        is_in_doubt ? "Some are inside walls. Do they work from beside them?" : "Do they work from beside them?",
        either("touch", "Yes, from the next cell", "No, only on their own cell"), is_in_doubt);
  }
  if (subject.means(door)) {
    std::vector<Choice> openers = choices_of_openers(subject, all);
    if (subject["key"] == unanswered) std::ranges::move(choices_of_splits(subject), std::back_inserter(openers));
    ask("key", "What opens it?", std::move(openers));
    const bool may_spend = spends_a_key(subject, all);
    if (LegendQuestion count = question_of_count(subject, may_spend); !count.choices.empty()) {
      count.is_open |= subject["spends"] == unanswered;
      asked.insert("spends");
      questions.push_back(std::move(count));
    }
    if (has_two_side_by_side(subject))
      ask("whole", "Some stand side by side. Are those one door?",
          either("whole", "Yes, they open together", "No, each is its own"), may_spend);
  }
  if (!subject["unlocked"].empty()) {
    ask("unlocked", "Some have no key. Are those open?",
        {{"Yes, they stand open", {edit_of(subject, {{"unlocked", R"("floor")"}})}},
         {"No, they stay shut", {edit_of(subject, {{"unlocked", R"("wall")"}})}}});
  }
  if (subject.means(goal) && !subject["needs"].empty())
    ask("needs", "What does it need?", choices_of_openers(subject, all));
  if (subject.means(link)) {
    ask("to", "Where does it lead?", choices_of_destinations(subject));
    ask("one_way", "Does it also lead back?", either("one_way", "No, it is one-way", "Yes, both ways"));
    ask("forced", "Does it act as soon as the player steps on it?",
        either("forced", "Yes, at once", "No, the player chooses"));
  }
  for (const auto& [field, value] : subject.fields) {
    if (value != unanswered || asked.contains(field)) continue;
    const bool is_a_flag = choices_for(field).starts_with("true");
    ask(field, cat("What is its ", field, "?", is_a_flag ? "" : " Write it in the legend's text."),
        is_a_flag ? either(field.c_str(), "True", "False") : std::vector<Choice>());
  }
  return questions;
}

LegendQuestion question_about_top_field(const std::string& field, const std::string& value) {
  LegendQuestion question{field == "cell" ? "This scene has no tile map. How many pixels wide is a cell?"
                                          : "What is a cell on which nothing lies?",
                          value == unanswered,
                          {}};
  const auto add = [&](const std::string& words, const std::string& answer) {
    question.choices.push_back({words, {{LegendEdit::Kind::top, -1, {{field, answer}}}}});
  };
  if (field == "cell") {
    for (const int pixels : {8, 16, 24, 32, 48, 64, 128}) add(cat(pixels), cat(pixels));
  } else {
    for (const char* words : {"Floor", "Wall", "Void", "Ice"}) add(words, toml_string(lower_case(words)));
  }
  return question;
}

}  // namespace gridreach::detail
