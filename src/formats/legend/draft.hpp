// Writes a draft legend for the user to complete.
#pragma once

#include <string>

#include "formats/legend/survey.hpp"

namespace gridreach::detail {

/// Returns TOML with one rule for each kind of thing. Obvious values are filled in, and the others are "?". Rules that
/// contain a "?" come first.
std::string write_draft(const Survey& survey);

}  // namespace gridreach::detail
