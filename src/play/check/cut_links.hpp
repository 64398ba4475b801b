// A *cut link* leads to a level that is not being checked. Taking a forced cut link does not count as losing, but the
// player cannot cross its cell.
#pragma once

#include <span>

#include "map/marks.hpp"

namespace gridreach::detail {

/// Is there a forced cut link on one of these goals?
bool has_cut_link_on_goal(const Map& map, std::span<const Goal> goals);

/// Returns a copy of the map in which a player cannot walk onto a forced cut link while the link works. A link on a
/// goal can still be walked onto: it stays a dead end or, with `frees_goals`, is no longer forced.
Map with_cut_links_closed(const Map& map, std::span<const Goal> goals, bool frees_goals);

}  // namespace gridreach::detail
