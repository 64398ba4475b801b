#include "map/sources.hpp"

#include <algorithm>

#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "map/marks.hpp"
#include "map/origin.hpp"
#include "map/volume_rules.hpp"

namespace gridreach::detail {

void require_open_cell(const Map& map, Pos at, std::span<const Pos> shut, const char* role) {
  const auto refuse = [&](const std::string& why) {
    throw InputError(cat(about(map), "the ", role, ' ', place_name(map, at), why));
  };
  if (!map.contains(at)) {
    refuse(cat(" is off the map, which has ", counted(map.rows(), "row"), " and ", counted(map.cols(), "column"),
               "; positions are row,col from 0"));
  }
  if (const auto radius = origin_of(map).radius; radius > 0 && map.cell(at) == Cell::wall) {
    refuse(cat(" is inside a wall, or within the radius ", *radius, " of one; choose a cell with more room"));
  }
  if (map.cell(at) != Cell::open) {
    refuse(cat(map.cell(at) == Cell::wall ? " is inside a wall" : " is void (NoData, or outside the level)",
               "; choose an open cell (positions are ", names_of_axes(origin_of(map)), " from 0)"));
  }
  if (!std::ranges::binary_search(shut, at)) return;
  if (std::ranges::count(map.holes(), at, &Hole::at) > 0) refuse(" is a hole; choose an open cell");
  const Index door = door_at(map, at);
  if (door < 0 || is_deadly_door(map, door)) refuse(" is deadly; choose a safe cell");
  refuse(" is a locked door; choose an open cell, or have its key");
}

std::vector<Pos> source_cells(const Map& map, const Sources& sources, std::span<const Pos> shut, Wrap wrap) {
  std::vector<Pos> cells = sources.cells;
  if (sources.runs) sources.runs->for_each([&](Pos at, std::int32_t /*number*/) { cells.push_back(at); });
  for (const Pos at : cells) {
    note_work(4);
    require_open_cell(map, at, shut, "source");
  }
  if (!sources.edge) return cells;
  if (wrap == Wrap::both) throw UsageError("a map whose rows and columns both wrap has no edge to start from");
  for (const Pos at : edge_cells(map, wrap)) {
    if (!std::ranges::binary_search(shut, at)) cells.push_back(at);
  }
  return cells;
}

SourceRuns numbered_sources(const Moves& moves, const std::optional<Sources>& given) {
  const Map& map = moves.map();
  const std::span<const Pos> shut = moves.shut();
  if (!given && map.starts().empty()) {
    throw InputError(cat(about(map), "the map has no start, so give a file of sources, or a ",
                         names_of_axes(origin_of(map)), " or 'edge' (", option("sources"), ')'));
  }
  if (!given) return numbered_sources(moves, Sources{map.starts()});
  const auto require = [&](Pos at, std::int32_t /*number*/) {
    note_work(4);
    require_open_cell(map, at, shut, "source");
  };
  SourceRuns all = given->runs ? *given->runs : SourceRuns();
  all.for_each(require);
  const std::vector<std::int32_t>& numbers = given->numbers;
  if (!numbers.empty() && (numbers.size() != given->cells.size() || std::ranges::min(numbers) < 1))
    throw UsageError("give each source one number, from 1 up, or give no numbers");

  const auto checked = [](Index number) {
    if (number <= INT32_MAX) return static_cast<std::int32_t>(number);
    throw InputError(cat("a source is numbered after those before it, and would be number ", number,
                         "; the highest is ", INT32_MAX, ", so give the others lower numbers"));
  };
  const Index before = all.greatest_number();
  for (Index i = 0; i < std::ssize(given->cells); ++i) {
    require(given->cells[i], 0);
    all.add(given->cells[i], checked(before + (numbers.empty() ? i + 1 : numbers[i])));
  }
  const std::int32_t of_edge = given->edge ? checked(Index{all.greatest_number()} + 1) : 0;
  for (const Pos at : source_cells(map, {.edge = given->edge}, shut, moves.neighbourhood().wrap()))
    all.add(at, of_edge);
  return all;
}

std::vector<Pos> edge_cells(const Map& map, Wrap wrap) {
  if (origin_of(map).volume) return face_cells(map);
  const Terrain& terrain = terrain_of(map);
  std::vector<Pos> cells;
  const auto add = [&](Pos at, Direction outward) {
    const bool lets_in = terrain.is_open(at) && (terrain.enter_sides(at) >> outward & 1) != 0;
    if (lets_in && !is_closed(map, at, beside(at, outward))) cells.push_back(at);
  };
  for (Index col = 0; col < map.cols() && !wraps_rows(wrap); ++col) {
    add({0, col}, kNorth);
    add({map.rows() - 1, col}, kSouth);
  }
  for (Index row = 0; row < map.rows() && !wraps_cols(wrap); ++row) {
    add({row, 0}, kWest);
    add({row, map.cols() - 1}, kEast);
  }
  return cells;
}

}  // namespace gridreach::detail
