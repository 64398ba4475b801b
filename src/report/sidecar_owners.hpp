// Finds the sidecar files that already exist next to an output, and the other files that may own them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "formats/sidecar.hpp"

namespace gridreach::detail {

/// Names are compared case-insensitively, as Windows and macOS do, and as GDAL does on every system.
struct SidecarOwners {
  /// `outputs` are all the outputs that the user named. They are not counted as other files.
  SidecarOwners(const Sidecar& side, std::span<const std::filesystem::path> outputs);

  std::filesystem::path own_path;
  std::vector<std::filesystem::path> existing;
  std::vector<std::filesystem::path> other_owners;
};

/// Follows symbolic links. The files do not have to exist.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

/// A hash of the path, which identifies a file without revealing its location.
std::uint64_t path_digest(const std::filesystem::path& file);

}  // namespace gridreach::detail
