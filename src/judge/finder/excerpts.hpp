// Shortens inputs and outputs to fit on a screen. Lines are not indented, so that they can be copied.
#pragma once

#include <string>
#include <string_view>

#include "gridreach/map.hpp"

namespace gridreach::judge {

/// Returns a title and at most `lines_shown` lines around `focus`, which is a line and a column.
std::string excerpt(std::string_view title, std::string_view text, Pos focus, Index lines_shown);

/// Returns the first and last lines. Java prints the error at the start of a stack trace, and Python at the end.
std::string head_and_tail(std::string_view text);

}  // namespace gridreach::judge
