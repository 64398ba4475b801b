// cost(), for a caller whose sources are a raster.
#pragma once

#include <optional>

#include "gridreach/cost.hpp"
#include "map/source_runs.hpp"

namespace gridreach::detail {

struct CostFromRuns {
  /// If there are `runs`, they take the place of the map's starts, and the options' sources are numbered after them.
  static Cost find(const Map& map, const std::optional<SourceRuns>& runs, const CostOptions& options);
};

}  // namespace gridreach::detail
