#include "play/check/cut_links.hpp"

#include <algorithm>

#include "map/moves.hpp"

namespace gridreach::detail {
namespace {

std::vector<std::size_t> forced_cut_links(const Map& map) {
  std::vector<std::size_t> numbers;
  for (const auto& [number, end] : MapAccess::marks(map).dead_ends) {
    if (end.is_cut && map.links()[number].forced) numbers.push_back(number);
  }
  return numbers;
}

bool is_on_goal(const Link& link, std::span<const Goal> goals) {
  return std::ranges::count(goals, link.from, &Goal::at) > 0;
}

// A step onto the cell is allowed if any part of the link's condition fails. So for each part, this adds a link from
// each side.
void allow_steps_while_link_is_off(const Map& original, const Link& link, Map& map) {
  const Terrain& terrain = terrain_of(original);
  for (int side = 0; side < 4; ++side) {
    const Pos from = beside(link.from, side);
    if (!terrain.is_open(from) || is_closed(original, from, link.from) ||
        !Moves::allows(opposite(side), terrain.sides(from), terrain.sides(link.from)))
      continue;
    for (const std::string& entry : link.needs) map.add_link({from, link.from, true, {}, {entry}});
    for (const std::string& entry : link.unless) map.add_link({from, link.from, true, {entry}, {}});
  }
}

}  // namespace

bool has_cut_link_on_goal(const Map& map, std::span<const Goal> goals) {
  return std::ranges::any_of(forced_cut_links(map),
                             [&](std::size_t number) { return is_on_goal(map.links()[number], goals); });
}

Map with_cut_links_closed(const Map& map, std::span<const Goal> goals, bool frees_goals) {
  Map closed = map;
  for (const std::size_t number : forced_cut_links(map)) {
    const Link& link = map.links()[number];
    if (is_on_goal(link, goals) && !frees_goals) continue;
    MapAccess::edit_marks(closed).links[number].forced = false;
    if (is_on_goal(link, goals) || map.cell(link.from) != Cell::open) continue;
    closed.set_sides(link.from, 0, map.exit_sides(link.from));
    allow_steps_while_link_is_off(map, link, closed);
  }
  return closed;
}

}  // namespace gridreach::detail
