// The defaults that depend on the map, and the maps that a question cannot measure.
#pragma once

#include <optional>
#include "map/moves.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

/// Returns the edges that touch: those given, or else the sides of a raster that goes round the globe. Throws
/// InputError if the map cannot lie on the globe, and UsageError if it cannot wrap so.
Wrap wrap_of(const Origin& origin, Pos shape, std::optional<Wrap> given);
/// For a question that cannot wrap. Throws unless wrap_of() gives Wrap::none.
void require_no_wrap(const Origin& origin, Pos shape, std::optional<Wrap> given, const char* question);

/// For `what` counts cells as if all had one size. Throws InputError if their areas differ by more than a fifth.
void require_even_cells(const Origin& origin, Pos shape, const std::string& what);

/// Returns whether cost, route and network measure the ground, and not the grid.
bool measures_the_ground(const Map& map);

/// The options of a search that decide its moves.
struct GivenMoves {
  std::optional<int> connectivity;
  std::optional<Corners> corners;
  std::optional<Wrap> wrap;
};
/// The moves of spread.
Neighbourhood neighbourhood_for_steps(const Map& map, const GivenMoves& given);
/// The moves of cost, route and network.
Neighbourhood neighbourhood_for_costs(const Map& map, GivenMoves given);

inline Pos shape_of(const Map& map) { return {map.rows(), map.cols()}; }

}  // namespace gridreach::detail
