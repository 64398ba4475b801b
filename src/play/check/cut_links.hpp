// A forced link to a level that was not asked for is no loss, but its cell cannot be crossed.
#pragma once

#include <span>

#include "map/marks.hpp"

namespace gridreach::detail {

/// Is there such a link on one of these goals?
bool has_cut_link_on_goal(const Map& map, std::span<const Goal> goals);

/// The map on which a player cannot walk onto such a link while it works. One on a goal can still be walked onto: it
/// stays a dead end or, with `frees_goals`, is left out.
Map with_cut_links_closed(const Map& map, std::span<const Goal> goals, bool frees_goals);

}  // namespace gridreach::detail
