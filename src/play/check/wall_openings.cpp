#include "play/check/wall_openings.hpp"

#include <algorithm>
#include <set>

namespace gridreach::detail {
namespace {

BitGrid walls_without_doors(const Map& map) {
  BitGrid walls = terrain_of(map).walls();
  for (const Door& door : map.doors()) {
    for (const Pos at : door.cells) walls.set(at, false);
  }
  return walls;
}

// Records that the wall can be entered from the cell of this open place.
void add_way_in(const Layout& layout, Place place, Opening& opening) {
  if (!layout.always_forces_link(place)) opening.from.push_back(place);
  if (layout.landing_on(place) != place) opening.from.push_back(layout.landing_on(place));
}

// The openings of the few closed cells that have a mark or a plain link, with only those marks and links filled in.
std::map<Pos, Opening> openings_by_marks_and_links(const Board& board, const Rules& rules) {
  const Moves& moves = board.moves().plain;
  std::map<Pos, Opening> openings;
  const MarkedCells marked(rules.marks(), {});
  for (Index node = 0; node < marked.marks().size(); ++node) {
    if (moves.terrain().is_open(marked.cells()[node])) continue;
    Opening& opening = openings[marked.cells()[node]];
    const NodeMarks marks = marked.marks().at(node);
    opening.pickups.assign(marks.pickups.begin(), marks.pickups.end());
    opening.switches.assign(marks.switches.begin(), marks.switches.end());
    opening.goals.assign(marks.goals.begin(), marks.goals.end());
  }
  for (const LinkMove& link_move : moves.link_moves()) {
    const Place from = board.place_at(link_move.from);
    const Place to = board.place_at(link_move.to);
    if (!moves.terrain().is_open(link_move.from) && to >= 0) openings[link_move.from].to.push_back(to);
    if (!moves.terrain().is_open(link_move.to) && from >= 0) add_way_in(board.layout(), from, openings[link_move.to]);
  }
  return openings;
}

void add_steps_of_wall(const Board& board, Pos wall, Opening& opening) {
  const Moves& moves = board.moves().plain;
  moves.neighbourhood().for_each_direction([&](int direction) {
    const Pos other = beside(wall, direction);
    const Place place = board.place_at(other);
    if (place < 0) return;
    const CellSides sides = moves.terrain().sides(other);
    if (Moves::allows(direction, floor_sides, sides)) opening.to.push_back(place);
    if (Moves::allows(opposite(direction), sides, floor_sides)) add_way_in(board.layout(), place, opening);
  });
  for (std::vector<Place>* places : {&opening.from, &opening.to}) {
    std::ranges::sort(*places);
    places->erase(std::ranges::unique(*places).begin(), places->end());
  }
}

// An opening matters only if it can be entered, and it has a mark or leads somewhere other than straight back. But in a
// level that is not monotone, even a one-cell dead end matters: it lets a player arrive on a marked cell again.
bool could_matter(const Opening& opening, const Board& board, const Rules& rules) {
  if (opening.from.empty() || !opening.marks().empty()) return !opening.from.empty();
  if (opening.to.empty() || opening.from.size() > 1 || opening.to != opening.from) return !opening.to.empty();
  return !rules.is_monotone() && !board.layout().marks().at(opening.to[0]).empty();
}

}  // namespace

WallOpenings::WallOpenings(const Board& board, const Rules& rules) {
  const Map& map = board.moves().map();
  const std::map<Pos, Opening> marked = openings_by_marks_and_links(board, rules);
  const std::vector<Pos> cells_of_special_links = board.moves().cells_of_special_links();
  const std::set<Pos> has_special_link(cells_of_special_links.begin(), cells_of_special_links.end());
  std::map<Opening, std::vector<Pos>> by_opening;
  const Opening bare;
  Opening opening;  // reused for all walls, to avoid allocations
  Index row = -1;
  walls_without_doors(map).for_each([&](Pos wall) {
    if (std::exchange(row, wall.row) != wall.row) {
      progress("testing walls", static_cast<double>(row), static_cast<double>(map.rows()));
    }
    note_work(8);
    if (has_special_link.contains(wall)) return ends_of_special_links.push_back(wall);
    const auto marks = marked.find(wall);
    opening = marks == marked.end() ? bare : marks->second;
    add_steps_of_wall(board, wall, opening);
    if (could_matter(opening, board, rules)) by_opening[opening].push_back(wall);
  });
  groups.assign(by_opening.begin(), by_opening.end());
}

}  // namespace gridreach::detail
