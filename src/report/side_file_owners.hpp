// Finds the side files that are beside an output already, and the other files that may own them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "formats/side_file.hpp"

namespace gridreach::detail {

/// Names are compared in any letter case, since Windows and macOS do so, and GDAL does everywhere.
struct SideFileOwners {
  /// `outputs` are all that the user named, and are not counted as other files.
  SideFileOwners(const SideFile& side, std::span<const std::filesystem::path> outputs);

  std::filesystem::path own_path;
  std::vector<std::filesystem::path> existing;
  std::vector<std::filesystem::path> other_owners;
};

/// Through symbolic links. Neither file need exist.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

/// Tells a file from others, and does not tell where it is.
std::uint64_t path_digest(const std::filesystem::path& file);

}  // namespace gridreach::detail
