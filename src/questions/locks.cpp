#include "questions/locks.hpp"

namespace gridreach::detail {
namespace {

template <class Pickup>
Groups<> place(const RegionGraph& graph, const std::vector<Pickup>& pickups) {
  Groups<>::Pairs pairs;
  std::vector<Index> last_at(pickups.empty() ? 0 : graph.size(), -1);
  for (Index i = 0; i < std::ssize(pickups); ++i) {
    for_each_pickup_cell(pickups[i], [&](Pos at) {
      const Node node = graph.node_at(at);
      if (node != 0 && std::exchange(last_at[node], i) != i) pairs.emplace_back(node, i);
    });
  }
  return {graph.size(), pairs};
}

Groups<>::Pairs reversed(Groups<>::Pairs pairs) {
  for (auto& [first, second] : pairs) std::swap(first, second);
  return pairs;
}

}  // namespace

Locks::Locks(const Map& of_map, const KeyRing& key_ring, int connectivity, int threads,
             std::span<const Pos> singled_out)
    : map(of_map),
      ring(key_ring),
      graph(map, connectivity, threads, singled_out),
      keys_at(place(graph, map.keys())),
      items_at(place(graph, map.items())) {
  for (const Key& key : map.keys()) name_of_key.push_back(ring.id(key.name));
  Groups<>::Pairs nodes, names;
  const Index doors = std::ssize(map.doors());
  for (Index door = 0; door < doors; ++door) {
    for (const Pos at : map.doors()[door].cells) {
      if (const Node node = graph.node_at(at); node != 0) nodes.emplace_back(door, node);
    }
    for (const std::string& name : map.doors()[door].keys) names.emplace_back(door, ring.id(name));
  }
  nodes_of_door = {doors, nodes};
  names_of_door = {doors, names};
  doors_at = {graph.size(), reversed(std::move(nodes))};
  doors_of_name = {ring.size(), reversed(std::move(names))};
}

}  // namespace gridreach::detail
