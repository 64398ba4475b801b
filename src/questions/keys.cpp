// All that keys open up, sphere by sphere: one flood over the graph of regions between doors.
#include "gridreach/keys.hpp"

#include <algorithm>

#include "questions/key_flood.hpp"
#include "questions/sources.hpp"

namespace gridreach {

using namespace detail;

Keys keys(const Map& map, const KeysOptions& options) {
  Keys answer(map, options.connectivity);
  if (options.sphere) require_room_for_grid(map);
  const KeyRing ring(map, options.have, options.spend);
  Sources sources = options.sources.value_or(Sources{map.starts(), map.starts().empty()});
  const std::vector<Pos> shut = ring.shut_cells();
  for (const Pos at : sources.cells) require_standable(map, at, shut, "source");
  if (sources.edge) std::ranges::copy(edge_cells(map), std::back_inserter(sources.cells));

  const Locks locks(map, ring, options.connectivity, options.threads);
  std::vector<Node> nodes(sources.cells.size());
  std::ranges::transform(sources.cells, nodes.begin(), [&](Pos at) { return locks.graph.node_at(at); });
  const KeyFlood flood(locks, nodes);

  answer.spheres_ = flood.spheres();
  answer.locked_ = flood.locked_doors();
  for (const Sphere& sphere : flood.spheres()) {
    answer.cells_ += sphere.cells;
    answer.items_ += sphere.items;
    answer.keys_.insert(answer.keys_.end(), sphere.keys.begin(), sphere.keys.end());
  }
  std::ranges::sort(answer.keys_);
  answer.upper_bound_ = locks.graph.has_one_way();
  for (Index name = 0; name < ring.size(); ++name) {
    answer.upper_bound_ |= ring.spent(name) && !locks.doors_of_name[name].empty();
  }
  if (options.sphere) {
    answer.sphere_ = with_cell_type(map.rows() * map.cols(), [&]<class T>(T) {
      return locks.graph.paint<T>([&](Node node) { return flood.sphere_of(node); });
    });
  }
  return answer;
}

}  // namespace gridreach
