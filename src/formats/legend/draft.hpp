// A legend to start from.
#pragma once

#include <string>

#include "formats/legend/survey.hpp"

namespace gridreach::detail {

/// As TOML: a rule for each kind of thing. What is evident is filled in, and the rest is "?". The rules that ask come
/// first.
std::string write_draft(const Survey& survey);

}  // namespace gridreach::detail
