// A region graph with the map's keys, items and doors placed on its nodes.
#pragma once

#include <span>
#include <vector>

#include "kernels/region_graph.hpp"
#include "questions/key_ring.hpp"

namespace gridreach::detail {

/// Keys, items and doors are known by their places in the map's lists, and names by their ids in the ring.
struct Locks {
  /// The map and the ring must outlive this.
  Locks(const Map& of_map, const KeyRing& key_ring, int connectivity, int threads,
        std::span<const Pos> singled_out = {});

  const Map& map;
  const KeyRing& ring;
  RegionGraph graph;
  Groups<> keys_at, items_at, doors_at;  ///< by node, each once
  Groups<Node> nodes_of_door;
  Groups<> names_of_door, doors_of_name;
  std::vector<Index> name_of_key;
};

}  // namespace gridreach::detail
