// Where a search may begin.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gridreach/map.hpp"
#include "map/moves.hpp"
#include "map/source_runs.hpp"

namespace gridreach::detail {

/// Throws InputError, naming the cell as `role`, unless it is on the map, open, and not among the sorted `shut` cells.
void require_open_cell(const Map& map, Pos at, std::span<const Pos> shut, const char* role);

/// Returns the cells where a search begins. Throws as require_open_cell() does, but skips edge cells that are in
/// `shut`.
std::vector<Pos> source_cells(const Map& map, const Sources& sources, std::span<const Pos> shut,
                              Wrap wrap = Wrap::none);

/// The same, with each cell's number. The default is the map's starts, and InputError is thrown if it then has none.
SourceRuns numbered_sources(const Moves& moves, const std::optional<Sources>& given);

/// The border cells that can be entered from outside, including doors. A wrapped edge is no border. O(border).
std::vector<Pos> edge_cells(const Map& map, Wrap wrap = Wrap::none);

}  // namespace gridreach::detail
