// The rasters that say which walls may break, and at what price.
#pragma once

#include "formats/input.hpp"
#include "jobs/job.hpp"

namespace gridreach::detail {

/// How a raster of allowed walls is read: all that is above 0 is open.
/// Throws InputError for a picture that is black where it stores another number, or the other way round.
LoadOptions options_for_allowed(const Input& input);
Map read_allowed(const Input& input, Pos shape);

/// Each is empty if the path is. The file becomes one of the map's inputs, which no output replaces.
std::optional<Map> read_allowed_for(Map& map, const std::filesystem::path& file);
std::optional<Map> read_prices_for(Map& map, const std::filesystem::path& file);

}  // namespace gridreach::detail
