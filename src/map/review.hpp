// The validation that every question runs first: can it be answered from the map as it was loaded?
#pragma once

#include <set>
#include <string>

#include "map/origin.hpp"

namespace gridreach::detail {

/// Throws InputError if the map's file is ambiguous for this reading, or a name is misspelled. Warns of the names in
/// `have` and `spend` that change nothing.
void review_map(const Map& map, Reading reading, const KeyNames& have, const KeyNames& spend = {});

/// Throws InputError for the first ambiguity that affects this reading, if there is one.
void refuse_ambiguities(const Origin& origin, Reading reading);

/// Gives one warning that covers all broken links, if there are any.
void warn_of_broken_links(const Map& map);

/// The names of keys and switches, in one map or in several.
class NameList {
 public:
  void add(const Map& map);

  /// Returns whether each of these names occurs in some map.
  [[nodiscard]] bool has_all(const KeyNames& names) const;
  /// Returns a message for each of the map's unknown names that neither these maps nor `have` provide.
  [[nodiscard]] std::vector<std::string> unknown_in(const Map& map, const KeyNames& have) const;
  /// Checks the names in `have` and `spend` that occur in no map. Throws InputError if one looks like a misspelling of
  /// a known name, and warns about the others. `about` is the prefix of each message.
  void review(const std::string& about, const KeyNames& have, const KeyNames& spend) const;

 private:
  std::set<std::string> mentioned_, given_;
};

/// Combines the results of NameList::unknown_in() into one error message.
std::string refusal_of_names(const std::string& about, const std::vector<std::string>& sentences);

}  // namespace gridreach::detail
