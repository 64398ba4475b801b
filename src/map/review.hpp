// What every question checks before it begins: that the map, as it was read, can answer it.
#pragma once

#include <set>
#include <string>

#include "map/origin.hpp"

namespace gridreach::detail {

/// Throws InputError if the map's file is ambiguous for this reading, or a name is misspelled. Warns of the names in
/// `have` and `spend` that change nothing.
void review_map(const Map& map, Reading reading, const KeyNames& have, const KeyNames& spend = {});

/// Throws InputError, with the first of these that applies.
void refuse_ambiguities(const Origin& origin, Reading reading);

/// One warning for all of them, if there are any.
void warn_of_broken_links(const Map& map);

/// The names of keys and switches, in one map or in several.
class NameList {
 public:
  void add(const Map& map);

  /// Does some map have each of these?
  [[nodiscard]] bool has_all(const KeyNames& names) const;
  /// A sentence for each of the map's unknown names that neither these maps nor `have` give.
  [[nodiscard]] std::vector<std::string> unknown_in(const Map& map, const KeyNames& have) const;
  /// Throws InputError for a name that no map has and that is a near miss of one, and warns of any other that no map
  /// has. `about` begins each sentence.
  void review(const std::string& about, const KeyNames& have, const KeyNames& spend) const;

 private:
  std::set<std::string> mentioned_, given_;
};

/// The message for the sentences of NameList::unknown_in().
std::string refusal_of_names(const std::string& about, const std::vector<std::string>& sentences);

}  // namespace gridreach::detail
