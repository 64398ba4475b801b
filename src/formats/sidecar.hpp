// Sidecar files: files that a GIS reads together with an output, although the user did not name them.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "map/georeference.hpp"

namespace gridreach::detail {

struct Sidecar {
  std::filesystem::path output;
  std::string ending;  ///< such as ".prj"
  /// Whether the ending replaces the output's extension. If so, files of other formats may share the sidecar.
  bool replaces_extension = true;
  std::vector<std::string> only_for{};   ///< the extensions of the files that can own it; empty for any
  std::optional<std::string> content{};  ///< not set if the output must not have this sidecar
  /// Tells whether an existing file with different content is also correct for the output. If this is not set, no such
  /// file is correct.
  std::function<bool(const std::string& text)> is_right{};
};

using SidecarList = std::vector<Sidecar>;

/// GDAL's .aux.xml, overview and mask files. We never write them.
SidecarList gdal_sidecars(const std::filesystem::path& raster);

/// World files. We never write them. They have no effect on a raster that stores its own georeference.
SidecarList world_files(const std::filesystem::path& raster, bool has_own_position);

/// A .prj file that contains `text`. If `text` is empty, the output has no .prj file.
Sidecar prj_file(const std::filesystem::path& output, const Georeference& system, const std::string& text);

/// A .csvt file, which gives the types of a table's columns. If `text` is empty, the output has no .csvt file.
Sidecar csvt_file(const std::filesystem::path& output, const std::string& text);

}  // namespace gridreach::detail
