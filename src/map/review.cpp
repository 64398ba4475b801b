#include "map/review.hpp"

#include <algorithm>

#include "base/near_miss.hpp"
#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "map/key_ring.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {
namespace {

// With no start and no key, capitals are more likely to be walls or terrain.
void refuse_capitals_without_keys(const Map& map, const KeyNames& have) {
  if (!origin_of(map).capitals_are_doors || have.all || !have.names.empty()) return;
  if (!map.starts().empty() || !map.keys().empty() || !map.switches().empty()) return;
  std::set<char> letters;
  for (const Door& door : map.doors()) {
    const bool is_letter =
        door.keys.size() == 1 && door.keys[0].size() == 1 && door.keys[0] >= "a" && door.keys[0] <= "z";
    if (is_letter) letters.insert(static_cast<char>(door.keys[0][0] - 'a' + 'A'));
  }
  if (letters.empty()) return;
  throw InputError(cat(about(map), "it has capital letters (", list(letters, 6),
                       ") but no start and no key, so they may not be doors; draw walls as #, the start as @ and the ",
                       "goal as !, say what the letters mean with ", option("legend"), ", or give keys with ",
                       option("have")));
}

}  // namespace

void refuse_ambiguities(const Origin& origin, Reading reading) {
  const auto found = std::ranges::find(origin.ambiguities, reading, &Ambiguity::reading);
  if (found != origin.ambiguities.end()) throw InputError(about(origin) + found->sentence);
}

void review_map(const Map& map, Reading reading, const KeyNames& have, const KeyNames& spend) {
  const Origin& origin = origin_of(map);
  if (origin.has_rules_of_0_1) return;
  refuse_ambiguities(origin, reading);
  refuse_capitals_without_keys(map, have);
  if (origin.is_one_of_several || (have.names.empty() && spend.names.empty() && origin.unknown_names.empty())) return;
  NameList names;
  names.add(map);
  names.review(about(map), have, spend);
  if (const std::vector<std::string> unknown = names.unknown_in(map, have); !unknown.empty())
    throw InputError(refusal_of_names(about(map), unknown));
}

void warn_of_broken_links(const Map& map) {
  std::set<std::string> broken;
  for (const auto& [number, end] : MapAccess::marks(map).dead_ends) {
    if (!end.is_cut && is_in_play(map, map.links()[number], end)) broken.insert(end.why);
  }
  if (broken.empty()) return;
  warn(cat(about(map), broken.size() == 1 ? "a link is" : cat(broken.size(), " links are"),
           " broken, and would strand a player: ", list(broken, 3, "; ")));
}

void NameList::add(const Map& map) {
  for (const std::string_view name : sorted_key_names(map)) mentioned_.emplace(name);
  for (const Key& key : map.keys()) given_.insert(key.name);
  for (const Switch& switch_ : map.switches()) given_.insert(switch_.toggles.begin(), switch_.toggles.end());
  for (const Plate& plate : map.plates()) given_.insert(plate.gives.begin(), plate.gives.end());
  const std::vector<std::string>& elsewhere = origin_of(map).names_in_project;
  for (std::set<std::string>* names : {&mentioned_, &given_}) names->insert(elsewhere.begin(), elsewhere.end());
}

bool NameList::has_all(const KeyNames& names) const {
  return std::ranges::all_of(names.names, [&](const std::string& name) { return mentioned_.contains(name); });
}

std::vector<std::string> NameList::unknown_in(const Map& map, const KeyNames& have) const {
  constexpr std::size_t most_hints = 40;  // each hint compares against every name
  std::vector<std::string> sentences;
  for (const auto& [name, sentence] : origin_of(map).unknown_names) {
    if (have.all || given_.contains(name) || std::ranges::count(have.names, name) > 0) continue;
    const auto near = sentences.size() < most_hints ? nearest_spelling(name, given_) : std::nullopt;
    sentences.push_back(sentence + (near ? cat(" (did you mean ", in_quotes(*near), "?)") : ""));
  }
  return sentences;
}

void NameList::review(const std::string& about, const KeyNames& have, const KeyNames& spend) const {
  std::vector<std::string> misspelled;
  for (const auto& [given, flag] : {std::pair(&have, "have"), std::pair(&spend, "spend")}) {
    for (const std::string& name : std::set(given->names.begin(), given->names.end())) {
      if (mentioned_.contains(name)) continue;
      const std::string start = cat("no key or door is named ", in_quotes(name), ", as in ", option(flag));
      if (std::ranges::any_of(mentioned_, [&](const std::string& known) { return is_near_miss(name, known); })) {
        misspelled.push_back(start + did_you_mean(nearest_spelling(name, mentioned_)));
      } else {
        warn(cat(about, start, ", so that changes nothing",
                 mentioned_.empty() ? "" : "; the names are " + list(mentioned_, 12)));
      }
    }
  }
  if (!misspelled.empty()) throw InputError(about + list(misspelled, 6, " Also, "));
}

std::string refusal_of_names(const std::string& about, const std::vector<std::string>& sentences) {
  return cat(about, "no key, switch or plate gives ",
             sentences.size() == 1 ? "this name: " : "these names: ", list(sentences, 8, "; "),
             "; correct the spelling, add the key or switch, or give the name with ", option("have"));
}

}  // namespace gridreach::detail
