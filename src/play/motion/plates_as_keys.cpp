#include "play/motion/plates_as_keys.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "map/hazards.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {

Key key_at_blocks(const Arena& arena, const std::string& name, std::vector<Pos> cells) {
  const bool touch = std::ranges::any_of(cells, [&](Pos at) {
    const Spot spot = arena.spot_at(at);
    return spot != no_spot && (arena.has_door(spot) || arena.is_deadly(spot));
  });
  return {name, std::move(cells), touch};
}

bool unforce_links(std::vector<Link>& links, const std::function<bool(std::size_t)>& is_stopped) {
  std::multimap<Pos, std::size_t> forced_from;
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (!links[i].forced) continue;
    forced_from.emplace(links[i].from, i);
    if (!links[i].one_way) forced_from.emplace(links[i].to, i);
    if (is_stopped(i)) pending.push_back(i);
  }
  for (std::size_t i = 0; i < pending.size(); ++i) {
    Link& link = links[pending[i]];
    link.forced = false;
    for (const Pos start : {link.from, link.one_way ? link.from : link.to}) {
      for (auto [other, end] = forced_from.equal_range(start); other != end; other = forced_from.erase(other))
        pending.push_back(other->second);
    }
  }
  return !pending.empty();
}

Map with_plates_as_keys(const Map& map, Neighbourhood neighbourhood, KeyNames& have) {
  if (map.blocks().empty() && map.plates().empty()) return with_hazards_closed(map);
  const Arena arena(with_deadly_as_doors(map), neighbourhood);
  const auto room_at = [&](Pos at) { return arena.spot_at(at) == no_spot ? -1 : arena.room_of(arena.spot_at(at)); };
  Map still = map;
  for (const Plate& plate : map.plates()) {
    std::set<Pos> cells;
    if (!plate.blocks_only) cells.insert(plate.cells.begin(), plate.cells.end());
    bool is_pressed = false;
    for (const Block& block : map.blocks()) {
      if (std::ranges::count(plate.cells, room_at(block.at), room_at) > 0) cells.insert(block.at);
      is_pressed |= std::ranges::binary_search(plate.cells, block.at);
    }
    for (const std::string& name : plate.gives) {
      if (is_pressed) have.names.push_back(name);
      if (!is_pressed && !cells.empty()) still.add_key(key_at_blocks(arena, name, {cells.begin(), cells.end()}));
    }
  }
  Marks& marks = MapAccess::edit_marks(still);
  std::erase_if(marks.holes, [&](const Hole& hole) { return room_at(hole.at) >= 0; });
  unforce_links(marks.links, [&](std::size_t i) {
    const Link& link = map.links()[i];
    return room_at(link.to) >= 0 || (!link.one_way && room_at(link.from) >= 0);
  });
  return with_hazards_closed(std::move(still));
}

}  // namespace gridreach::detail
