// The sources of a search, from a raster of the map's shape or a table of points.
#pragma once

#include "formats/input.hpp"
#include "formats/raster.hpp"
#include "map/source_runs.hpp"

namespace gridreach::detail {

/// Points are numbered in order. Throws InputError if there is no source, or if a source is not on an open cell. The
/// message says which source.
SourceRuns read_sources(const Input& input, const Map& map);

struct NoSourceNumber : InputError {
  using InputError::InputError;
};
enum class Numbering : std::uint8_t { by_value, in_order };
/// The cells of the raster that are neither 0 nor no-data. Throws NoSourceNumber, whose message does not name the
/// raster.
SourceRuns sources_in(Raster& raster, Numbering numbering = Numbering::by_value);

}  // namespace gridreach::detail
