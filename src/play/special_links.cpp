#include "play/special_links.hpp"

#include <algorithm>
#include <set>

#include "map/marks.hpp"

namespace gridreach::detail {
namespace {

std::vector<bool> plain_links(const Map& map) {
  std::set<Pos> forced_starts;
  for (const Link& link : map.links()) {
    if (link.forced) forced_starts.insert(link.from);
    if (link.forced && !link.one_way) forced_starts.insert(link.to);
  }
  // A link to its own cell has no effect, unless arriving on a cell again can change the state.
  const bool arrivals_matter = !map.switches().empty() || std::ranges::any_of(map.keys(), &Key::again);
  std::vector<bool> is_plain;
  for (const Link& link : map.links()) {
    const bool lands_on_forced =
        forced_starts.contains(link.to) || (!link.one_way && forced_starts.contains(link.from));
    is_plain.push_back(dead_end_of(map, is_plain.size()) == nullptr && !link.forced && !has_condition(link) &&
                       !lands_on_forced && !(arrivals_matter && link.from == link.to));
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
  std::ranges::copy_if(others.link_moves(), std::back_inserter(special_links), &LinkMove::is_link);
}

std::vector<Pos> PlayMoves::cells_of_special_links() const {
  std::vector<Pos> cells;
  for (const LinkMove& special_link : special_links) cells.insert(cells.end(), {special_link.from, special_link.to});
  return cells;
}

}  // namespace gridreach::detail
