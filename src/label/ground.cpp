#include "label/ground.hpp"

#include <utility>

#include "map/key_ring.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {

Ground::Ground(Moves moves, const BitGrid& closed, int threads) : moves_(std::move(moves)) {
  const Terrain& terrain = moves_.terrain();
  const std::vector<Door>& doors = moves_.map().doors();
  if (closed) {
    open_ = terrain.open;
    open_.remove(closed);
  }
  if (terrain.voids || !doors.empty()) {
    not_wall_ = terrain.open;
    if (terrain.voids) not_wall_.add(terrain.voids);
    for (const Door& door : doors) {
      for (const Pos at : door.cells) not_wall_.set(at);
    }
  }
  const BitGrid& open = open_ ? open_ : terrain.open;
  planes_ = Planes::plain(open, not_wall_ ? not_wall_ : terrain.open);
  if (terrain.has_sides()) build_side_planes(open);
  if (terrain.classes) likeness_.emplace(*terrain.classes, planes_, moves_.neighbourhood().has_diagonals(), threads);
}

void Ground::build_side_planes(const BitGrid& open) {
  const Terrain& terrain = moves_.terrain();
  full_ = open;
  for (int side = 0; side < 4; ++side) {
    side_[side] = terrain.enter[side];
    side_[side].add(terrain.exit[side]);
    side_[side].keep(open);
    full_.keep(side_[side]);
    planes_.side[side] = side_[side].row(0);
  }
  planes_.full = full_.row(0);
}

void Ground::allow(const Map& allowed) { planes_.allowed = terrain_of(allowed_.emplace(allowed)).open.row(0); }

bool Ground::works(const LinkMove& link_move) const {
  const auto is_open = [&](Pos at) { return test_bit(planes_.open + at.row * planes_.words, at.col); };
  return is_open(link_move.from) && is_open(link_move.to) &&
         (planes_.classes == nullptr || planes_.class_at(link_move.from) == planes_.class_at(link_move.to));
}

Ground ground_with(const Map& map, Neighbourhood neighbourhood, const KeyNames& have, int threads) {
  if (!may_shut_cells(map) && map.links().empty())
    return {Moves(map, neighbourhood, {}, Moves::OneWayLinks::made_two_way), {}, threads};
  const KeyRing ring(map, have);
  const std::vector<Pos> cells = ring.shut_cells();
  BitGrid shut = cells.empty() ? BitGrid() : BitGrid(map.rows(), map.cols(), false);
  for (const Pos at : cells) shut.set(at);
  return {Moves(map, neighbourhood, ring.working_links(), Moves::OneWayLinks::made_two_way), shut, threads};
}

Ground Ground::without(const BitGrid& cells, int threads) const {
  if (!open_) return {moves_, cells, threads};
  BitGrid closed = moves_.terrain().open;
  closed.remove(open_);
  if (cells) closed.add(cells);
  return {moves_, closed, threads};
}

}  // namespace gridreach::detail
