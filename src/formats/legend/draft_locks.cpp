#include "formats/legend/draft_locks.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/legend.hpp"
#include "formats/legend/legend_text.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

using Field = SurveyedKind::Field;
using KindsByMatchers = std::map<std::string, const SurveyedKind*>;

bool is_flag(const std::string& value) { return value == "true" || value == "false"; }

bool share_a_value(const Field& a, const Field& b) {
  const auto is_shared = [&](const auto& entry) {
    return !entry.first.empty() && !is_flag(entry.first) && b.values.contains(entry.first);
  };
  return !a.has_ids && !b.has_ids && std::ranges::any_of(a.values, is_shared);
}

// Such a field may mean that the door is not locked, or that it needs several keys.
bool is_flag_or_count(const Field& field) {
  return !field.has_ids && std::ranges::any_of(field.values, [](const auto& entry) {
    return is_flag(entry.first) || to_number(entry.first);
  });
}

bool are_all_alike(const SurveyedKind& kind) {
  return kind.pictures.size() <= 1 &&
         std::ranges::none_of(kind.fields, [&](const auto& entry) { return kind.varies(entry.second); });
}

Texts fields_leading_to(const SurveyedKind& kind, const KindsByMatchers& others, bool only_ids) {
  Texts names;
  for (const auto& [name, field] : kind.fields) {
    const auto is_one = [&](const std::string& matchers) { return others.contains(matchers); };
    if ((field.has_ids || !only_ids) && std::ranges::any_of(field.leads_to, is_one)) names.push_back(name);
  }
  return names;
}

std::string literal(std::string name) {
  std::erase(name, '{');
  return toml_string(name);
}

class Pairing {
 public:
  explicit Pairing(const Survey::Kinds& kinds) {
    for (const auto& [place, kind] : kinds) {
      if (kind.meaning == Meaning::key) keys_[place.second] = &kind;
      if (kind.meaning == Meaning::door) doors_[place.second] = &kind;
      if (kind.meaning == Meaning::key || !kind.meaning) openers_[place.second] = &kind;
    }
    for (const auto& [matchers, key] : keys_) {
      for (const auto& [door_matchers, door] : doors_) match_values(matchers, *key, door_matchers, *door);
    }
  }

  std::map<std::string, DraftFields> fields() && {
    for (const auto& [matchers, kind] : openers_) {
      const Texts opens = fields_leading_to(*kind, doors_, false);
      // Prefer pairing by value: a key's colour may also be the name of a door.
      if (!opens.empty() && !by_value_.contains(matchers)) add_opener(matchers, *kind, opens);
    }
    for (const auto& [matchers, key] : keys_) name_key(matchers, *key);
    for (const auto& [matchers, door] : doors_) fields_[matchers] = door_fields(matchers, *door);
    return std::move(fields_);
  }

 private:
  // Fields that never vary may be equal by chance. For example, a key and a door may play the same sound.
  void match_values(const std::string& key_matchers, const SurveyedKind& key, const std::string& door_matchers,
                    const SurveyedKind& door) {
    for (const auto& [door_name, of_door] : door.fields) {
      if (of_door.values.contains(key.name)) by_value_[door_matchers].insert(door_name);
      const bool is_significant =
          door.varies(of_door) || has_a_word_of(door_name, {"key", "lock", "locked", "needs", "requires"});
      for (const auto& [key_name, of_key] : key.fields) {
        if (!share_a_value(of_key, of_door) || !(is_significant || key.varies(of_key))) continue;
        by_value_[key_matchers].insert(key_name);
        by_value_[door_matchers].insert(door_name);
      }
    }
  }

  void add_opener(const std::string& matchers, const SurveyedKind& kind, const Texts& opens) {
    fields_[matchers].push_back({"opens", property_references(opens)});
    for (const std::string& name : opens)
      opened_.insert(kind.fields.at(name).leads_to.begin(), kind.fields.at(name).leads_to.end());
  }

  // The single property that pairs this kind with a key or door. A red SmallKey and a red BossKey must not get the same
  // name, so for such keys there is none.
  [[nodiscard]] std::optional<std::string> pairing_field(const std::string& matchers) const {
    const auto found = by_value_.find(matchers);
    if (found == by_value_.end() || found->second.size() != 1) return std::nullopt;
    const std::string& name = *found->second.begin();
    const auto clashes = [&](const auto& other) {
      const auto own = other.second->fields.find(name);
      return other.first != matchers && other.second->name != keys_.at(matchers)->name &&
             own != other.second->fields.end() && share_a_value(own->second, keys_.at(matchers)->fields.at(name));
    };
    return keys_.contains(matchers) && std::ranges::any_of(keys_, clashes) ? std::nullopt : std::optional(name);
  }

  void name_key(const std::string& matchers, const SurveyedKind& key) {
    DraftFields& fields = fields_[matchers];
    const auto points_at_it = [&](const auto& door) {
      return !fields_leading_to(*door.second, {{matchers, &key}}, true).empty();
    };
    if (const std::optional<std::string> field = pairing_field(matchers)) {
      fields.push_back({"key", property_references({*field})});
    } else if (fields.empty() && std::ranges::none_of(doors_, points_at_it)) {
      const bool has_one_name = are_all_alike(key) && !by_value_.contains(matchers);
      fields.push_back({"key", has_one_name ? literal(key.name) : ""});
      if (has_one_name) key_names_.push_back(literal(key.name));
    }
    fields.push_back({"spent"});
  }

  [[nodiscard]] DraftFields door_fields(const std::string& matchers, const SurveyedKind& door) const {
    Texts reads = fields_leading_to(door, openers_, true);
    if (const std::optional<std::string> field = pairing_field(matchers)) reads.push_back(*field);
    const bool may_mean_more = std::ranges::any_of(door.fields, [&](const auto& entry) {
      return std::ranges::count(reads, entry.first) == 0 && is_flag_or_count(entry.second);
    });
    const bool is_only_pair = keys_.size() == 1 && doors_.size() == 1 && key_names_.size() == 1 &&
                              door.fields.size() == door.fields.count("name") && door.pictures.size() <= 1;
    const bool has_opener = opened_.contains(matchers);
    if (may_mean_more || (reads.empty() && !has_opener && !is_only_pair)) {
      const std::string known = reads.empty() ? list(key_names_, 8) : property_references(reads);
      return {{"key", "", known.empty() ? "" : "perhaps " + known}};
    }
    DraftFields fields;
    if (!reads.empty() || !has_opener)
      fields.push_back({"key", reads.empty() ? key_names_[0] : property_references(reads)});
    const auto is_always_set = [&](const std::string& name) {
      Index count = 0;
      for (const auto& [value, some] : door.fields.at(name).values) count += value.empty() ? 0 : some;
      return count >= door.count;
    };
    const bool all_are_locked =
        std::ranges::any_of(reads, is_always_set) || (has_opener ? door.pointed_at == door.count : reads.empty());
    if (!all_are_locked) fields.push_back({"unlocked"});
    return fields;
  }

  KindsByMatchers keys_, doors_, openers_;
  // For each kind, by its matchers: the fields that share a value with a key or door.
  std::map<std::string, std::set<std::string>> by_value_;
  std::set<std::string> opened_;  // the matchers of the kinds that an `opens` refers to
  Texts key_names_;
  std::map<std::string, DraftFields> fields_;
};

}  // namespace

std::map<std::string, DraftFields> pair_keys_with_doors(const Survey::Kinds& kinds) { return Pairing(kinds).fields(); }

std::string property_references(const Texts& properties) {
  Texts texts;
  for (const std::string& name : properties) texts.push_back(toml_string('{' + name + '}'));
  return texts.size() == 1 ? texts[0] : '[' + list(texts) + ']';
}

}  // namespace gridreach::detail
