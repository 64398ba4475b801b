// The rasters that say which walls may break, and at what price.
#pragma once

#include "formats/input.hpp"
#include "jobs/job.hpp"
#include "map/second_map.hpp"

namespace gridreach::detail {

/// Returns the options for reading a raster of allowed walls: every value above 0 is open. Throws InputError for an
/// image that does not display 0 as black, because its meaning is ambiguous.
LoadOptions options_for_allowed(const Input& input);
Map read_allowed(const Input& input, Pos shape);
/// Returns the cells that a vector file covers, or nothing if the input is not one.
std::optional<Map> read_allowed_features(const Input& input, const GridPlace& map);

/// Both return nullopt for an empty path. The file is recorded as an input of the map, so no output overwrites it.
std::optional<Map> read_allowed_for(Map& map, const std::filesystem::path& file);
std::optional<Map> read_prices_for(Map& map, const std::filesystem::path& file);

}  // namespace gridreach::detail
