#include "play/motion/arena.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "base/allowance.hpp"
#include "base/notify.hpp"
#include "base/union_find.hpp"
#include "base/words.hpp"
#include "map/marks.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

Arena::Arena(Map map, Neighbourhood neighbourhood)
    : moves_(std::move(map), neighbourhood), directions_(neighbourhood.connectivity()) {
  number_spots();
  list_moves();
  note_marks();
  note_maps();
  find_rooms();
  group_blocks();
}

void Arena::number_spots() {
  constexpr double bytes_a_spot = 200;  // with the tables that the searches keep for it
  const double most_spots = most_search_bytes() / bytes_a_spot;
  terrain_of(map()).open.for_each([&](Pos at) {
    note_work(1);
    if (static_cast<double>(cells_.size()) > most_spots) throw OutOfSearchMemory();
    first_in_row_.resize(at.row + 1, size());
    cells_.push_back(at);
  });
  first_in_row_.resize(map().rows() + 1, size());
}

Spot Arena::spot_at(Pos at) const {
  if (!terrain_of(map()).is_open(at)) return no_spot;
  const auto first = cells_.begin();
  return static_cast<Spot>(std::lower_bound(first + first_in_row_[at.row], first + first_in_row_[at.row + 1], at) -
                           first);
}

void Arena::list_moves() {
  ahead_.assign(size() * directions_, no_spot);
  behind_ = ahead_;
  const auto add_step = [&](Spot from, int direction, Spot to) {
    ahead_[from * directions_ + direction] = to;
    behind_[to * directions_ + direction] = from;
  };
  for (Spot from = 0; from < size(); ++from) {
    note_work(32);
    neighbourhood().for_each_direction([&](int direction) {
      if (moves_.can_step(cell(from), direction)) add_step(from, direction, spot_at(beside(cell(from), direction)));
    });
  }
  Groups<LinkMove>::Pairs links;
  for (const LinkMove& move : moves_.link_moves()) {
    const Spot from = spot_at(move.from), to = spot_at(move.to);
    if (from == no_spot || to == no_spot) continue;
    if (move.is_link()) links.emplace_back(from, move);
    if (!move.is_link()) add_step(from, *neighbourhood().direction_between(move.from, move.to), to);
  }
  if (!links.empty()) links_ = {size(), links};
}

void Arena::note_marks() {
  spots_.resize(size());
  const auto if_open = [&](Pos at, const auto& note) {
    if (const Spot spot = spot_at(at); spot != no_spot) note(spot);
  };
  for (Spot spot = 0; spot < size(); ++spot) spots_[spot].is_ice = terrain_of(map()).is_ice(cell(spot));
  for (const Hole& hole : map().holes()) if_open(hole.at, [&](Spot spot) { spots_[spot] = {.is_hole = true}; });
  for (Index door = 0; door < std::ssize(map().doors()); ++door) {
    const auto flag = is_deadly_door(map(), door) ? &SpotFacts::is_deadly : &SpotFacts::has_door;
    for (const Pos at : map().doors()[door].cells) if_open(at, [&](Spot spot) { spots_[spot].*flag = true; });
  }
  Groups<>::Pairs plates;
  for (Index plate = 0; plate < std::ssize(map().plates()); ++plate) {
    for (const Pos at : map().plates()[plate].cells) if_open(at, [&](Spot spot) { plates.emplace_back(spot, plate); });
  }
  if (!plates.empty()) plates_ = {size(), plates};
  std::set<Spot> targets;
  for (const Target& target : map().targets()) if_open(target.at, [&](Spot spot) { targets.insert(spot); });
  targets_.assign(targets.begin(), targets.end());
}

// Where maps overlap, a cell belongs to the first.
void Arena::note_maps() {
  if (map().maps().size() < 2 || std::ranges::none_of(map().blocks(), &Block::resets)) return;
  for (auto number = static_cast<std::int32_t>(map().maps().size()); number-- > 0;) {
    const MapPart& part = map().maps()[number];
    for (Index row = part.at.row; row < part.at.row + part.rows; ++row) {
      for (Spot spot = first_in_row_[row]; spot < first_in_row_[row + 1]; ++spot) {
        if (cell(spot).col >= part.at.col && cell(spot).col < part.at.col + part.cols) spots_[spot].map = number;
      }
      note_work(first_in_row_[row + 1] - first_in_row_[row]);
    }
  }
}

Spot Arena::start_of(const Block& block) const {
  const Spot spot = spot_at(block.at);
  if (spot != no_spot && !is_hole(spot) && room_of(spot) < 0) return spot;
  const char* where = spot == no_spot ? "on a closed cell" : (is_hole(spot) ? "on a hole" : "on another block");
  throw InputError(cat(about(map()), "the block at ", place_name(map(), block.at), " starts ", where, "; move it"));
}

// Each block floods the spots that it can be pushed to, and the floods that meet are merged.
void Arena::find_rooms() {
  std::vector<Spot> queue;
  for (const Block& block : map().blocks()) {
    const Spot spot = start_of(block);
    spots_[spot].room = static_cast<std::int32_t>(queue.size());
    queue.push_back(spot);
  }
  std::vector<std::int32_t> parent(queue.size());
  std::iota(parent.begin(), parent.end(), 0);
  for (std::size_t i = 0; i < queue.size(); ++i) {
    note_work(8);
    for (int side = 0; side < 4; ++side) {
      if (!allows_push(queue[i], side)) continue;
      const Spot to = ahead(queue[i], side);
      if (room_of(to) < 0) spots_[queue.emplace_back(to)].room = spots_[queue[i]].room;
      unite(parent.data(), spots_[to].room, spots_[queue[i]].room);
    }
  }
  std::vector<std::int32_t> room_of_root(parent.size(), -1);
  for (Spot spot = 0; spot < size(); ++spot) {
    if (room_of(spot) < 0) continue;
    std::int32_t& room = room_of_root[find_root(parent.data(), spots_[spot].room)];
    if (room < 0) {
      room = static_cast<std::int32_t>(rooms_.size());
      rooms_.emplace_back();
    }
    spots_[spot].room = room;
    spots_[spot].place_in_room = static_cast<std::int32_t>(rooms_[room].spots.size());
    rooms_[room].spots.push_back(spot);
  }
}

void Arena::group_blocks() {
  std::set<std::tuple<Index, Index, Spot>> sorted;
  for (const Block& block : map().blocks()) {
    const Spot spot = spot_at(block.at);
    sorted.emplace(room_of(spot), block.resets ? map_of(spot) : -1, spot);
  }
  for (const auto& [number, resets_with, spot] : sorted) {
    Room& room = rooms_[number];
    const Index block = std::ssize(blocks_at_start_);
    if (room.groups.empty()) room.first_block = block;
    if (room.groups.empty() || room.groups.back().resets_with != resets_with)
      room.groups.push_back({block, block, resets_with});
    room.end_block = room.groups.back().end = block + 1;
    room.has_resets |= resets_with >= 0;
    blocks_at_start_.emplace_back(spot);
  }
}

Arena Arena::without_dead_spots() const {
  Arena rest = *this;
  std::vector<Index> targets_in(rooms_.size());
  std::vector<Spot> live;
  std::ranges::copy_if(targets_, std::back_inserter(live), [&](Spot target) { return room_of(target) >= 0; });
  for (const Spot target : live) ++targets_in[room_of(target)];
  for (std::size_t i = 0; const Room& room : rooms_) {
    const bool needs_all = targets_in[i++] >= room.end_block - room.first_block && !room.has_resets &&
                           std::ranges::none_of(room.spots, [&](Spot spot) { return is_ice(spot); });
    for (const Spot spot : room.spots) {
      rest.spots_[spot].room = -1;
      rest.spots_[spot].is_dead = needs_all;
    }
  }
  for (const Spot target : live) rest.spots_[target].is_dead = false;
  for (std::size_t i = 0; i < live.size(); ++i) {
    note_work(8);
    for (int side = 0; side < 4; ++side) {
      const Spot from = behind(live[i], side);
      if (from != no_spot && rest.spots_[from].is_dead && allows_push(from, side))
        rest.spots_[live.emplace_back(from)].is_dead = false;
    }
  }
  rest.rooms_.clear();
  rest.blocks_at_start_.clear();
  rest.find_rooms();
  rest.group_blocks();
  return rest;
}

void Arena::move_block(Blocks& blocks, Spot from, BlockPlace to) const {
  for (const Room::Group& group : rooms_[room_of(from)].groups) {
    const auto first = blocks.begin() + group.first, end = blocks.begin() + group.end;
    auto moved = std::find(first, end, BlockPlace(from));
    if (moved == end) continue;
    for (; moved != first && moved[-1] > to; --moved) *moved = moved[-1];
    for (; moved + 1 != end && moved[1] < to; ++moved) *moved = moved[1];
    *moved = to;
    return;
  }
}

}  // namespace gridreach::detail
