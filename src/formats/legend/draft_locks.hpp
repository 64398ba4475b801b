// Decides which keys open which doors in a draft. A key and a door are paired if one refers to the other, if they share
// a property value, or if they are the only kind of key and the only kind of door. Otherwise the draft has a "?".
#pragma once

#include "formats/legend/survey.hpp"

namespace gridreach::detail {

/// A line of a draft's rule.
struct DraftField {
  std::string name;
  std::string value{};  ///< as TOML; empty for a question
  std::string hint{};   ///< for a question: shown after its choices
};

using DraftFields = std::vector<DraftField>;

/// Returns the fields that follow `is`, for each kind of key and door, and for each other kind that refers to a door.
/// The map's key is the text of the kind's matchers.
std::map<std::string, DraftFields> pair_keys_with_doors(const Survey::Kinds& kinds);

/// Returns `"{name}"` for one property, or a TOML list of these for several.
std::string property_references(const Texts& properties);

}  // namespace gridreach::detail
