#include "formats/legend/draft_locks.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/legend.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

using Field = SurveyedKind::Field;

// What tells one lock from another in a name: BOSS_KEY, BossDoor and boss all give "boss".
std::string stem_of(const std::string& name) {
  Texts words = words_in_name(name);
  for (const char* common : {"key", "keys", "keycard", "door", "doors", "gate", "gates", "lock", "locked", "tile"}) {
    std::erase(words, common);
  }
  return list(words, SIZE_MAX, " ");
}

// Could it tell one key or door from another? A flag or a picture's shape cannot.
bool is_telling(const Field& field) {
  const auto is_name = [](const auto& entry) {
    return !entry.first.empty() && entry.first != "true" && entry.first != "false";
  };
  return !field.has_ids && !field.has_points && std::ranges::any_of(field.values, is_name);
}

bool varies(const SurveyedKind& kind, const Field& field) {
  return field.values.size() > 1 || (!field.values.empty() && field.values.begin()->second < kind.count);
}

// The kind's properties, with the likeliest to name a key first.
Texts likely_fields(const SurveyedKind& kind, std::size_t most = SIZE_MAX) {
  constexpr std::array<std::string_view, 12> likely{"lockedwith", "key",   "keyid",  "keyname", "needs", "requires",
                                                    "lock",       "color", "colour", "keytype", "type",  "kind"};
  Texts names;
  for (const std::string_view word : std::span(likely).first(std::min(most, likely.size()))) {
    for (const auto& [name, field] : kind.fields) {
      if (list(words_in_name(name), SIZE_MAX, "") == word) names.push_back(name);
    }
  }
  return names;
}

constexpr std::size_t sure_to_name_a_key = 7;  // the first of those; the others may be mere looks

bool shares_a_value(const Field& a, const Field& b) {
  return std::ranges::any_of(a.values,
                             [&](const auto& entry) { return !entry.first.empty() && b.values.contains(entry.first); });
}

// Those that could tell one from another: the likely ones if it has any, since others may agree by chance.
Texts telling_fields(const SurveyedKind& kind) {
  Texts names = likely_fields(kind);
  std::erase_if(names, [&](const std::string& name) { return !is_telling(kind.fields.at(name)); });
  const bool has_likely = !names.empty();
  for (const auto& [name, field] : kind.fields) {
    if (is_telling(field) && (!has_likely || name == "name")) names.push_back(name);
  }
  return names;
}

bool some_are_locked(const SurveyedKind& door) {
  return std::ranges::any_of(door.fields, [](const auto& entry) {
    return lower_case(entry.first) == "locked" && entry.second.values.contains("true");
  });
}

// A property that may say how many keys a door takes.
std::optional<std::string> counting_field(const SurveyedKind& door) {
  const auto is_several = [](const auto& entry) { return to_number(entry.first).value_or(0) > 1; };
  for (const auto& [name, field] : door.fields) {
    const bool counts = has_a_word_of(name, {"count", "amount", "keys", "cost"});
    if (counts && std::ranges::any_of(field.values, is_several)) return name;
  }
  return std::nullopt;
}

std::string plain_key_name(const std::string& name) {
  std::string plain = stem_of(name).empty() && name.find(' ') == std::string::npos ? lower_case(name) : name;
  std::erase(plain, '{');
  return plain;
}

}  // namespace

std::string field_reading(const std::string& field, const Texts& properties) {
  Texts texts;
  for (const std::string& name : properties) texts.push_back(toml_string('{' + name + '}'));
  return cat(field, " = ", texts.size() == 1 ? texts[0] : '[' + list(texts) + ']');
}

LockNamer::LockNamer(const Survey::Kinds& kinds) {
  for (const auto& [place, kind] : kinds) kinds_[place.second] = &kind;
  std::map<std::string, Index> uses;
  for (const auto& [matchers, kind] : kinds_) {
    if (kind->meaning != Meaning::key || !doors_opened_through(*kind).empty() || is_pointed_at(matchers, Meaning::door))
      continue;
    const KeyNaming& naming = keys_[matchers] = name_key(*kind);
    for (const std::string& name : naming.names) ++uses[name];
  }
  for (auto& [matchers, naming] : keys_) {
    // A red SmallKey and a red BossKey are two kinds. Two chests that hold a SmallKey are not.
    const bool clashes = std::ranges::any_of(naming.names, [&](const std::string& name) { return uses[name] > 1; });
    const std::string prefix =
        clashes && naming.text.starts_with('{') ? plain_key_name(kinds_[matchers]->name) + ' ' : "";
    naming.text.insert(0, prefix);
    for (const std::string& name : naming.names) key_names_.insert(prefix + name);
  }
  for (const std::string& name : key_names_) names_by_stem_.emplace(stem_of(name), name);
}

Texts LockNamer::fields_leading_to(const SurveyedKind& kind, std::initializer_list<Meaning> meanings,
                                   bool by_name) const {
  const auto is_wanted = [&](const std::string& matchers) {
    return std::ranges::count(meanings, kinds_.at(matchers)->meaning) > 0;
  };
  Texts names;
  for (const auto& [name, field] : kind.fields) {
    if ((by_name || field.has_ids) && std::ranges::any_of(field.leads_to, is_wanted)) names.push_back(name);
  }
  return names;
}

// An id in a property is meant to act on something, even where this draft does not know what that is.
Texts LockNamer::doors_opened_through(const SurveyedKind& kind) const {
  Texts sure = fields_leading_to(kind, {Meaning::door, Meaning::relay}, true);
  if (!sure.empty()) return sure;
  Texts with_ids;
  for (const auto& [name, field] : kind.fields) {
    if (field.has_ids && !field.leads_to.empty()) with_ids.push_back(name);
  }
  return with_ids;
}

bool LockNamer::is_pointed_at(const std::string& matchers, Meaning by) const {
  return std::ranges::any_of(kinds_, [&](const auto& other) {
    const auto points = [&](const auto& entry) {
      return (entry.second.has_ids || by != Meaning::door) && entry.second.leads_to.contains(matchers);
    };
    return other.second->meaning == by && std::ranges::any_of(other.second->fields, points);
  });
}

bool LockNamer::some_door_has(const std::function<bool(const std::string&, const Field&)>& test) const {
  return std::ranges::any_of(kinds_, [&](const auto& other) {
    const auto passes = [&](const auto& entry) { return is_telling(entry.second) && test(entry.first, entry.second); };
    return other.second->meaning == Meaning::door && std::ranges::any_of(other.second->fields, passes);
  });
}

// One that varies, and that its doors share or else that is likely or the only one; or else a likely one that is fixed.
std::optional<std::string> LockNamer::naming_field(const SurveyedKind& key) const {
  const Texts telling = telling_fields(key), likely = likely_fields(key);
  const auto is_likely = [&](const std::string& name) { return std::ranges::count(likely, name) > 0; };
  const auto is_shared = [&](const std::string& name) {
    return some_door_has(
        [&](const std::string&, const Field& field) { return shares_a_value(field, key.fields.at(name)); });
  };
  Texts varying;
  for (const auto& [name, field] : key.fields) {
    if (is_telling(field) && varies(key, field)) varying.push_back(name);
  }
  const auto is_on_doors = [&](const std::string& name) {
    return name != "name" && some_door_has([&](const std::string& own, const Field&) { return own == name; });
  };
  if (std::ranges::count_if(varying, is_on_doors) > 1) return std::nullopt;  // a red key of tier 2
  for (const bool must_be_shared : {true, false}) {
    for (const std::string& name : telling) {
      if (std::ranges::count(varying, name) > 0 && (must_be_shared ? is_shared(name) : is_likely(name))) return name;
    }
  }
  if (!varying.empty()) return varying.size() == 1 ? std::optional(varying[0]) : std::nullopt;
  for (const std::string& name : telling) {
    const bool is_bare = stem_of(key.name).empty() && lower_case(key.fields.at(name).values.begin()->first) != "key";
    if (is_likely(name) ? is_shared(name) || is_bare : is_bare && is_shared(name)) return name;
  }
  return std::nullopt;
}

// By a property, or else by its class if all of them are alike.
LockNamer::KeyNaming LockNamer::name_key(const SurveyedKind& key) const {
  if (const std::optional<std::string> field = naming_field(key)) {
    KeyNaming naming{'{' + *field + '}', {}};
    for (const auto& [value, count] : key.fields.at(*field).values) naming.names.insert(value);
    naming.names.erase("");
    return naming;
  }
  const bool differ = std::ranges::any_of(key.fields, [&](const auto& entry) { return varies(key, entry.second); });
  if (differ || key.pictures.size() > 1) return {};
  return {plain_key_name(key.name), {plain_key_name(key.name)}};
}

std::optional<std::string> LockNamer::key_called_like(const std::string& name) const {
  if (key_names_.contains(name)) return name;
  const auto [first, end] = names_by_stem_.equal_range(stem_of(name));
  return first != end && std::next(first) == end ? std::optional(first->second) : std::nullopt;
}

std::vector<DraftRule> LockNamer::rules_for(const std::string& matchers, const SurveyedKind& kind) const {
  if (kind.meaning != Meaning::door) return {opener_rule(matchers, kind)};
  std::vector<DraftRule> rules = door_rules(matchers, kind);
  if (const std::optional<std::string> field = counting_field(kind); field && !rules.empty()) {
    rules.back().doubts.push_back(cat("One key opens it. If it takes as many as its ", in_quotes(*field),
                                      R"(, add needs = "NAME*{)", *field, "}\""));
  }
  return rules;
}

DraftRule LockNamer::opener_rule(const std::string& matchers, const SurveyedKind& kind) const {
  DraftRule rule;
  if (const Texts opens = doors_opened_through(kind); !opens.empty()) {
    rule.fields.push_back(field_reading("opens", opens));
    const bool is_carried = std::ranges::count(words_in_name(kind.name), "key") > 0;
    if (kind.meaning == Meaning::key && !is_carried)
      rule.fields.emplace_back("touch = true");  // as a button in a wall is
  } else if (const auto naming = keys_.find(matchers); naming != keys_.end() && naming->second.text.empty()) {
    rule.doubts.emplace_back(
        R"(These keys differ, so each has a name of its own. Say what tells them apart: key = "{property}")");
  } else if (naming != keys_.end()) {
    rule.fields.push_back("key = " + toml_string(naming->second.text));
  }
  return rule;
}

// Empty if no property of the door says what opens it.
std::vector<DraftRule> LockNamer::door_rules_by_field(const SurveyedKind& door) const {
  const auto reading = [&](const Texts& names) {
    DraftRule rule{.fields = {field_reading("key", names)}};
    if (door.fields.at(names[0]).values.contains("") && !some_are_locked(door))
      rule.fields.emplace_back("unlocked = \"floor\"");
    return rule;
  };
  if (const Texts pointing = fields_leading_to(door, {Meaning::key}, false); !pointing.empty())
    return {reading(pointing)};
  const Texts sure = likely_fields(door, sure_to_name_a_key);
  for (const std::string& name : telling_fields(door)) {
    std::vector<DraftRule> rules;
    bool names_a_key = false;
    for (const auto& [value, count] : door.fields.at(name).values) {
      const bool is_bare = stem_of(value).empty() && lower_case(value) != "key";  // a gate that is named "gate"
      const std::optional<std::string> key = is_bare ? std::nullopt : key_called_like(value);
      names_a_key |= key.has_value();
      if (key && *key != value) rules.push_back({where_line(name, value), {"key = " + toml_string(*key)}});
    }
    if (!names_a_key && std::ranges::count(sure, name) > 0) break;
    if (!names_a_key) continue;
    rules.push_back(reading({name}));
    return rules;
  }
  for (const std::string& name : sure) {
    const Field& field = door.fields.at(name);
    const bool is_always_empty = field.values.size() == 1 && field.values.contains("");
    if ((is_always_empty && telling_fields(door).empty() && !some_are_locked(door)) ||
        (is_telling(field) && key_names_.empty()))
      return {reading({name})};
  }
  return {};
}

std::vector<DraftRule> LockNamer::door_rules(const std::string& matchers, const SurveyedKind& door) const {
  std::vector<DraftRule> rules;
  for (const auto& [name, field] : door.fields) {
    if (lower_case(name) == "locked" && field.values.contains("false"))
      rules.push_back({where_line(name, "false"), {"unlocked = \"floor\""}});
  }
  std::vector<DraftRule> rest = door_rules_by_field(door);
  if (rest.empty()) {
    const bool has_openers = is_pointed_at(matchers, Meaning::key) || is_pointed_at(matchers, Meaning::relay);
    rest = {has_openers ? DraftRule() : door_rule_by_name(door)};
  }
  rules.insert(rules.end(), rest.begin(), rest.end());
  return rules;
}

DraftRule LockNamer::door_rule_by_name(const SurveyedKind& door) const {
  const bool doors_differ = std::ranges::any_of(
      door.fields, [&](const auto& entry) { return entry.first != "name" && is_telling(entry.second); });
  const auto is_door = [](const auto& other) { return other.second->meaning == Meaning::door; };
  const bool is_the_only_pair = key_names_.size() == 1 && keys_.size() == 1 &&
                                std::ranges::count_if(kinds_, is_door) == 1 &&
                                (stem_of(door.name).empty() || stem_of(*key_names_.begin()).empty());
  std::optional<std::string> key = is_the_only_pair ? *key_names_.begin() : key_called_like(door.name);
  if (doors_differ && stem_of(door.name).empty()) key.reset();
  if (key) return {.fields = {"key = " + toml_string(*key)}};
  return {.doubts = {cat(R"(It stays shut until you say what opens it: key = "...", or unlocked = "floor".)",
                         key_names_.empty() ? "" : " The keys are " + list(key_names_, 12) + '.')}};
}

}  // namespace gridreach::detail
