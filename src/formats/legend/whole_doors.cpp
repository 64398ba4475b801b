#include "formats/legend/whole_doors.hpp"

#include <algorithm>
#include <map>

#include "map/directions.hpp"

namespace gridreach::detail {

namespace {

bool have_same_requirements(const Door& one, const Door& other) {
  return one.keys == other.keys && one.needs == other.needs && one.unless == other.unless && one.spends == other.spends;
}

}  // namespace

std::vector<Door> join_whole_doors(std::vector<DoorPiece> pieces) {
  std::multimap<Pos, std::size_t> loose;  // the pieces that may still be joined to a door, by their cells
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Door& door = pieces[i].door;
    if (!pieces[i].rule->whole) continue;
    std::ranges::sort(door.keys);
    door.keys.erase(std::ranges::unique(door.keys).begin(), door.keys.end());
    for (const Pos at : door.cells) loose.emplace(at, i);
  }
  std::vector<bool> taken(pieces.size());
  const auto take_pieces_at = [&](Pos at, const Rule* rule, Door& door) {
    for (auto [entry, end] = loose.equal_range(at); entry != end; ++entry) {
      const DoorPiece& piece = pieces[entry->second];
      if (taken[entry->second] || piece.rule != rule || !have_same_requirements(piece.door, door)) continue;
      taken[entry->second] = true;
      door.cells.insert(door.cells.end(), piece.door.cells.begin(), piece.door.cells.end());
    }
  };
  std::vector<Door> doors;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (taken[i]) continue;
    taken[i] = true;
    Door& door = doors.emplace_back(std::move(pieces[i].door));
    for (std::size_t next = 0; pieces[i].rule->whole && next < door.cells.size(); ++next) {
      const Pos at = door.cells[next];
      take_pieces_at(at, pieces[i].rule, door);
      for (int side = 0; side < 4; ++side) take_pieces_at(beside(at, side), pieces[i].rule, door);
    }
  }
  return doors;
}

}  // namespace gridreach::detail
