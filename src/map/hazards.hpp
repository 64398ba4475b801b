// Rewrites holes and deadly cells as void and as doors, which every search knows.
#pragma once

#include "gridreach/map.hpp"

namespace gridreach::detail {

/// Each deadly cell becomes a door that needs any one of its `unless`, after the map's own doors.
Map with_deadly_as_doors(Map map);

/// For a map on which nothing moves. Holes and the cells that are always deadly become void, and the other deadly cells
/// become doors.
Map with_hazards_closed(Map map);

}  // namespace gridreach::detail
