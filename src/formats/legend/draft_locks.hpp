// Which keys of a draft open which doors. They are paired by a reference, by an equal value, or as the only kinds of
// key and door. About any others the draft asks.
#pragma once

#include "formats/legend/survey.hpp"

namespace gridreach::detail {

/// A line of a draft's rule.
struct DraftField {
  std::string name;
  std::string value{};  ///< as TOML; empty for a question
  std::string hint{};   ///< for a question, beside its choices
};

using DraftFields = std::vector<DraftField>;

/// By matchers: the fields after `is` for each kind of key and door, and for each other kind that refers to a door.
std::map<std::string, DraftFields> pair_keys_with_doors(const Survey::Kinds& kinds);

/// `"{name}"`, or a list of such.
std::string reading_of(const Texts& properties);

}  // namespace gridreach::detail
