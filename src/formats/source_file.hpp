// The sources of a search, from a raster of the map's shape, a table of points or a vector file.
#pragma once

#include "formats/input.hpp"
#include "formats/raster.hpp"
#include "formats/vector/layer.hpp"
#include "gridreach/files.hpp"
#include "map/second_map.hpp"
#include "map/source_runs.hpp"

namespace gridreach::detail {

/// Throws InputError if there is no source, or if one has no open cell. `role` is "source" or "target".
SourceRuns read_sources(const Input& input, const Map& map, const SourceOptions& options, const char* role);
/// The same for features that have been read. The input gives only its name.
SourceRuns sources_in(const Input& input, Layer layer, const Map& map, const SourceOptions& options, const char* role);

/// A map of the same shape in which the cells that the features cover are open.
Map mask_of(const Input& input, Layer layer, const GridPlace& map);

struct NoSourceNumber : InputError {
  using InputError::InputError;
};
enum class Numbering : std::uint8_t { by_value, in_order };
/// The cells of the raster that are neither 0 nor no-data. Throws NoSourceNumber, whose message does not name the
/// raster.
SourceRuns sources_in(Raster& raster, Numbering numbering = Numbering::by_value);

}  // namespace gridreach::detail
