// Formats the options and calls in the library's messages as command-line flags and verbs.
#pragma once

#include "base/spelling.hpp"

namespace gridreach::cli {

extern const detail::Spelling as_flags;

}  // namespace gridreach::cli
