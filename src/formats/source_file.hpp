// The sources of a search, from a raster of the map's shape or a table of points.
#pragma once

#include "formats/input.hpp"
#include "formats/raster.hpp"
#include "map/source_runs.hpp"

namespace gridreach::detail {

/// Points are numbered in order. Throws InputError, which names the place, unless there are some and all are open.
SourceRuns read_sources(const Input& input, const Map& map);

struct NoSourceNumber : InputError {
  using InputError::InputError;
};
enum class Numbering : std::uint8_t { by_value, in_order };
/// Its cells that are neither 0 nor without data. Throws NoSourceNumber, which does not name the raster.
SourceRuns sources_in(Raster& raster, Numbering numbering = Numbering::by_value);

}  // namespace gridreach::detail
