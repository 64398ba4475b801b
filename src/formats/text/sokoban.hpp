// Sokoban levels and packs of them, in the notation of .xsb and .sok files.
#pragma once

#include <vector>

#include "formats/input.hpp"
#include "gridreach/files.hpp"

namespace gridreach::detail {

/// Decides by the option `format`, or else by the file's extension.
bool is_sokoban(const Input& input, const LoadOptions& options);

/// Returns the level that the options choose, or else all. In a pack, each is named by its position from 1.
std::vector<Map> read_sokoban(const Input& input, const LoadOptions& options);

}  // namespace gridreach::detail
