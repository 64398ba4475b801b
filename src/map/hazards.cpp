#include "map/hazards.hpp"

#include <utility>

#include "map/marks.hpp"

namespace gridreach::detail {

Map with_deadly_as_doors(Map map) {
  if (map.deadly().empty()) return map;
  Marks& marks = MapAccess::edit_marks(map);
  marks.first_deadly_door = marks.doors.size();
  for (Deadly& deadly : std::exchange(marks.deadly, {})) {
    if (map.cell(deadly.at) == Cell::open)
      marks.doors.push_back({.cells = {deadly.at}, .needs = std::move(deadly.unless)});
  }
  return map;
}

Map with_hazards_closed(Map map) {
  if (map.holes().empty() && map.deadly().empty()) return map;
  const auto close = [&](Pos at, const char* what) {
    if (map.cell(at) != Cell::open) return;
    map.set(at, Cell::void_);
    MapAccess::edit_marks(map).turned_to_void.insert(what);
  };
  for (const Hole& hole : std::exchange(MapAccess::edit_marks(map).holes, {})) close(hole.at, "holes");
  for (const Deadly& deadly : map.deadly()) {
    if (deadly.unless.empty()) close(deadly.at, "deadly cells");
  }
  return with_deadly_as_doors(std::move(map));
}

}  // namespace gridreach::detail
