// The file that follows another in a numbered series, as level_10.txt follows level_9.txt.
#pragma once

#include <string>
#include <vector>

namespace gridreach::detail {

/// A series is the names with one extension and one text before their first number, in the order of their numbers.
/// Returns the next after `own`. If several have its numbers, that is the one with the same words as `own`, or else all
/// of them.
std::vector<std::string> next_file_names(const std::string& own, const std::vector<std::string>& names);

}  // namespace gridreach::detail
