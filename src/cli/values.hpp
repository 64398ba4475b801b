// Parses the values of flags. On a bad value each function throws a UsageError that names the flag.
#pragma once

#include <string_view>

#include "jobs/option.hpp"

namespace gridreach::cli {

Index parse_count(std::string_view flag, std::string_view text, Index least, Index most = INT64_MAX);
double parse_seconds(std::string_view flag, std::string_view text);
detail::Option::Value parse_value(const detail::Option& row, const std::string& text);

}  // namespace gridreach::cli
