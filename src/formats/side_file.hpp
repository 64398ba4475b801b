// A file that a GIS reads with an output, though the user did not name it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "map/georeference.hpp"

namespace gridreach::detail {

struct SideFile {
  std::filesystem::path output;
  std::string ending;  ///< such as ".prj"
  /// Does the ending take the place of the output's extension? Files of other formats may then share it.
  bool replaces_extension = true;
  std::vector<std::string> only_for{};   ///< the extensions of the files that can own it; empty for any
  std::optional<std::string> content{};  ///< empty if the output is to have no such file
  /// Does a file with this other content describe the output rightly too? If this is not set, none does.
  std::function<bool(const std::string& text)> is_right{};
};

using SideFileList = std::vector<SideFile>;

/// GDAL's .aux.xml, overviews and masks. No output has them.
SideFileList gdal_side_files(const std::filesystem::path& raster);

/// No output has one. A raster that holds its own position is not moved by one.
SideFileList world_files(const std::filesystem::path& raster, bool has_own_position);

/// With `text` in it, unless that is empty.
SideFile prj_file(const std::filesystem::path& output, const Georeference& system, const std::string& text);

/// The types of a table's columns, unless `text` is empty.
SideFile csvt_file(const std::filesystem::path& output, const std::string& text);

}  // namespace gridreach::detail
