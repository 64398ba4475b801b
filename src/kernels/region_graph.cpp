#include "kernels/region_graph.hpp"

#include <algorithm>

namespace gridreach::detail {
namespace {

BitGrid find_singles(const Map& map, std::span<const Pos> singled_out) {
  const Terrain& terrain = terrain_of(map);
  BitGrid singles(map.rows(), map.cols(), false);
  for (int side = 0; terrain.has_sides() && side < 4; ++side) {
    BitGrid lopsided = terrain.enter[side];
    lopsided.apply(terrain.exit[side], [](Word enter, Word exit) { return enter ^ exit; });
    singles.add(lopsided);
  }
  for (const Door& door : map.doors()) {
    for (const Pos at : door.cells) singles.set(at);
  }
  for (const Pos at : singled_out) singles.set(at);
  singles.keep(terrain.open);
  return singles;
}

std::vector<Link> two_way_links(const Map& map) {
  std::vector<Link> links;
  std::ranges::copy_if(map.links(), std::back_inserter(links), [](const Link& link) { return !link.one_way; });
  return links;
}

}  // namespace

RegionGraph::RegionGraph(const Map& map, int connectivity, int threads, std::span<const Pos> singled_out)
    : RegionGraph(map, connectivity, threads, find_singles(map, singled_out)) {}

RegionGraph::RegionGraph(const Map& map, int connectivity, int threads, const BitGrid& singles)
    : terrain_(terrain_of(map)),
      labelling_(Ground(map, singles, two_way_links(map)), connectivity, threads),
      cells_(labelling_.sizes()) {
  singles.for_each([&](Pos at) { singles_.push_back(at); });
  cells_.resize(cells_.size() + singles_.size(), 1);

  Groups<Node>::Pairs arcs;
  const auto add = [&](Node from, Node to) {
    if (from != 0 && to != 0 && from != to) arcs.emplace_back(from, to);
  };
  Node node = labelling_.count();
  for (const Pos at : singles_) {
    ++node;
    for (int direction = 0; direction < connectivity; ++direction) {
      const Pos other = beside(at, direction);
      const bool out = terrain_.can_step(at, direction);
      const bool in = terrain_.can_step(other, opposite(direction));
      const Node neighbour = out || in ? node_at(other) : 0;
      if (out) add(node, neighbour);
      if (in && neighbour <= labelling_.count()) add(neighbour, node);  // another single cell adds its own
      has_one_way_ |= out != in;
    }
  }
  for (const Link& link : map.links()) {
    const Node from = node_at(link.from);
    const Node to = node_at(link.to);
    add(from, to);
    if (!link.one_way) add(to, from);
    has_one_way_ |= link.one_way && from != 0 && to != 0 && from != to;
  }
  std::ranges::sort(arcs);
  arcs.erase(std::ranges::unique(arcs).begin(), arcs.end());
  arcs_ = Groups<Node>(size(), arcs);
}

Node RegionGraph::node_at(Pos at) const {
  if (!terrain_.is_open(at)) return 0;
  if (const Index label = labelling_.region_at(at).label; label != 0) return label;
  return labelling_.count() + 1 + (std::ranges::lower_bound(singles_, at) - singles_.begin());
}

}  // namespace gridreach::detail
