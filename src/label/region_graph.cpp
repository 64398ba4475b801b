#include "label/region_graph.hpp"
#include "base/notify.hpp"

#include <algorithm>

namespace gridreach::detail {
namespace {

BitGrid find_singles(const Map& map, std::span<const Pos> singled_out) {
  const Terrain& terrain = terrain_of(map);
  BitGrid singles(map.rows(), map.cols(), false);
  for (int side = 0; terrain.has_sides() && side < 4; ++side) {
    BitGrid one_way = terrain.enter[side];
    one_way.apply(terrain.exit[side], [](Word enter, Word exit) { return enter ^ exit; });
    singles.add(one_way);
  }
  for (const Door& door : map.doors()) {
    for (const Pos at : door.cells) singles.set(at);
  }
  for (const Pos at : singled_out) singles.set(at);
  singles.keep(terrain.open);
  return singles;
}

// One-way links are arcs of the graph, and join no regions.
Ground ground_between(const Moves& moves, const BitGrid& singles) { return {moves.without_one_way_links(), singles}; }

}  // namespace

RegionGraph::RegionGraph(const Moves& moves, int threads, std::span<const Pos> singled_out)
    : RegionGraph(moves, threads, find_singles(moves.map(), singled_out)) {}

RegionGraph::RegionGraph(const Moves& moves, int threads, const BitGrid& singles)
    : terrain_(terrain_of(moves.map())),
      labelling_(ground_between(moves, singles), threads),
      cells_(labelling_.sizes()) {
  singles.for_each([&](Pos at) { singles_.push_back(at); });
  cells_.resize(cells_.size() + singles_.size(), 1);

  Groups<Node>::Pairs arcs;
  add_steps(moves, arcs);
  add_link_moves(moves, arcs);
  arcs_ = Groups<Node>(size(), arcs).sorted_sets();
}

// Two regions never touch, so each step between nodes has a single cell at one end.
void RegionGraph::add_steps(const Moves& moves, Groups<Node>::Pairs& arcs) {
  Node node = labelling_.count();
  for (const Pos at : singles_) {
    ++node;
    note_work(8);
    moves.neighbourhood().for_each_direction([&](int direction) {
      const Pos other = beside(at, direction);
      const bool out = moves.can_step(at, direction);
      const bool in = moves.can_step(other, opposite(direction));
      const Node neighbour = out || in ? node_at(other) : 0;
      if (out) arcs.emplace_back(node, neighbour);
      if (in && neighbour <= labelling_.count())
        arcs.emplace_back(neighbour, node);  // if the neighbour is a single cell, it adds this arc itself
      has_one_way_ |= out != in;
    });
  }
}

void RegionGraph::add_link_moves(const Moves& moves, Groups<Node>::Pairs& arcs) {
  for (const LinkMove& link_move : moves.link_moves()) {
    const Node from = node_at(link_move.from);
    const Node to = node_at(link_move.to);
    if (from == 0 || to == 0 || from == to) continue;
    arcs.emplace_back(from, to);
    has_one_way_ |= link_move.one_way;
  }
}

Node RegionGraph::node_at(Pos at) const {
  if (!terrain_.is_open(at)) return 0;
  if (const Index label = labelling_.region_at(at).label; label != 0) return label;
  return labelling_.count() + 1 + (std::ranges::lower_bound(singles_, at) - singles_.begin());
}

}  // namespace gridreach::detail
