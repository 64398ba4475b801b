#include "play/warps.hpp"

#include <algorithm>
#include <set>

#include "map/marks.hpp"

namespace gridreach::detail {
namespace {

std::vector<bool> plain_links(const Map& map) {
  std::set<Pos> catching;
  for (const Link& link : map.links()) {
    if (link.forced) catching.insert(link.from);
    if (link.forced && !link.one_way) catching.insert(link.to);
  }
  // A link to its own cell is no move at all, unless to arrive again can change something.
  const bool arrivals_count = !map.switches().empty() || std::ranges::any_of(map.keys(), &Key::again);
  std::vector<bool> is_plain;
  for (const Link& link : map.links()) {
    const bool lands_on_one = catching.contains(link.to) || (!link.one_way && catching.contains(link.from));
    is_plain.push_back(dead_end_of(map, is_plain.size()) == nullptr && !link.forced && !has_condition(link) &&
                       !lands_on_one && !(arrivals_count && link.from == link.to));
  }
  return is_plain;
}

}  // namespace

PlayMoves::PlayMoves(const Map& map, Neighbourhood neighbourhood, std::vector<Pos> shut)
    : PlayMoves(map, neighbourhood, std::move(shut), plain_links(map)) {}

PlayMoves::PlayMoves(const Map& map, Neighbourhood neighbourhood, std::vector<Pos> shut, std::vector<bool> is_plain)
    : plain(map, neighbourhood, is_plain, Moves::OneWayLinks::obeyed, std::move(shut)) {
  if (std::find(is_plain.begin(), is_plain.end(), false) == is_plain.end()) return;
  is_plain.flip();
  const Moves others(map, neighbourhood, is_plain);
  std::ranges::copy_if(others.jumps(), std::back_inserter(warps), &Jump::is_link);
}

std::vector<Pos> PlayMoves::cells_of_warps() const {
  std::vector<Pos> cells;
  for (const Jump& warp : warps) cells.insert(cells.end(), {warp.from, warp.to});
  return cells;
}

}  // namespace gridreach::detail
