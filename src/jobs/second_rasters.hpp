// The rasters that say which walls may break, and at what price.
#pragma once

#include "formats/input.hpp"
#include "jobs/job.hpp"

namespace gridreach::detail {

/// How a raster of allowed walls is read: all that is above 0 is open.
/// Throws InputError for a picture that is black where it stores another number, or the other way round.
LoadOptions options_for_allowed(const Input& input);
Map read_allowed(const Input& input, Pos shape);

/// Each is empty if the job names no such file. The file becomes one of the map's inputs, which no output replaces.
std::optional<Map> read_allowed(const Job& job, Map& map);
std::optional<Map> read_prices(const Job& job, Map& map);

}  // namespace gridreach::detail
