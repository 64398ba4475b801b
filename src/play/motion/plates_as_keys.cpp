#include "play/motion/plates_as_keys.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "map/hazards.hpp"
#include "map/marks.hpp"
#include "play/motion/arena.hpp"

namespace gridreach::detail {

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
      if (!is_pressed && !cells.empty()) still.add_key({name, {cells.begin(), cells.end()}});
    }
  }
  Marks& marks = MapAccess::edit_marks(still);
  std::erase_if(marks.holes, [&](const Hole& hole) { return room_at(hole.at) >= 0; });
  for (Link& link : marks.links) link.forced = link.forced && room_at(link.to) < 0 && (link.one_way || room_at(link.from) < 0);
  return with_hazards_closed(std::move(still));
}

}  // namespace gridreach::detail
