// The file that follows another in a numbered series, as level_10.txt follows level_9.txt.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gridreach::detail {

/// Of the names that differ from `own` only in the last number of their stem, returns the one with the next higher
/// number.
std::optional<std::string> next_file_name(const std::string& own, const std::vector<std::string>& names);

}  // namespace gridreach::detail
