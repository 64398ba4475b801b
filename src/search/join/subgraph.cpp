#include "search/join/subgraph.hpp"

#include <algorithm>

#include "search/join/gaps.hpp"

namespace gridreach::detail {
namespace {

// Appends the adjacency lists of the regions. The graph must already have those of its walls.
void add_lists_of_regions(WallGraph& graph) {
  Groups<Vertex>::Pairs pairs;
  for (const Vertex wall : graph.all_walls()) {
    for (const Vertex next : graph.neighbours[wall]) {
      if (graph.is_region(next)) pairs.emplace_back(next - graph.walls, wall);
    }
  }
  const Groups<Vertex> lists(graph.size() - graph.walls, pairs);
  for (Index region = 0; region < lists.size(); ++region) graph.neighbours.push_back(lists[region]);
}

void add_vertex(WallGraph& graph, double price, Index size) {
  graph.prices.push_back(price);
  graph.sizes.push_back(static_cast<std::int32_t>(size));
}

Subgraph break_free_walls(const Subgraph& before) {
  const WallGraph& graph = before.graph;
  Parts merged;
  merged.find(graph, [&](Vertex vertex) { return graph.prices[vertex] == 0; });
  Subgraph after;
  Vertices new_index(graph.walls);
  for (const Vertex wall : graph.all_walls()) {
    if (graph.prices[wall] == 0) {
      after.given.walls.push_back(before.stands_for[wall][0]);
      continue;
    }
    new_index[wall] = after.graph.walls++;
    add_vertex(after.graph, graph.prices[wall], graph.sizes[wall]);
    after.stands_for.push_back(before.stands_for[wall]);
  }
  for (const Index size : merged.sizes) add_vertex(after.graph, 0, size);
  Vertices around;
  for (const Vertex wall : graph.all_walls()) {
    if (graph.prices[wall] == 0) continue;
    around.clear();
    for (const Vertex next : graph.neighbours[wall]) {
      const Vertex now = merged.of[next] == no_vertex ? new_index[next] : after.graph.walls + merged.of[next];
      if (std::ranges::find(around, now) == around.end()) around.push_back(now);
    }
    after.graph.neighbours.push_back(around);
  }
  add_lists_of_regions(after.graph);
  after.given.gain = after.graph.sum_squares() - graph.sum_squares();
  return after;
}

}  // namespace

Vertices Subgraph::lift(std::span<const Vertex> walls) const {
  Vertices lifted = given.walls;
  for (const Vertex wall : walls) std::ranges::copy(stands_for[wall], std::back_inserter(lifted));
  std::ranges::sort(lifted);
  lifted.erase(std::unique(lifted.begin(), lifted.end()), lifted.end());
  return lifted;
}

Vertices Subgraph::lower(Vertices walls) const {
  std::ranges::sort(walls);
  Vertices lowered;
  for (const Vertex wall : graph.all_walls()) {
    if (std::ranges::binary_search(walls, stands_for[wall][0])) lowered.push_back(wall);
  }
  return lowered;
}

Subgraph Subgraphs::of(std::span<const Vertex> walls, const Effort& effort) {
  Subgraph part;
  Vertices members, around;
  const auto admit = [&](Vertex vertex) {
    new_index_[vertex] = part.graph.size();
    members.push_back(vertex);
    add_vertex(part.graph, whole_.prices[vertex], whole_.sizes[vertex]);
  };
  std::ranges::for_each(walls, admit);
  part.graph.walls = part.graph.size();
  for (const Vertex& wall : walls) {
    around.clear();
    for (const Vertex next : whole_.neighbours[wall]) {
      if (new_index_[next] == no_vertex && whole_.is_region(next)) admit(next);
      if (new_index_[next] != no_vertex) around.push_back(new_index_[next]);
    }
    part.graph.neighbours.push_back(around);
    part.stands_for.push_back({&wall, 1});
  }
  add_lists_of_regions(part.graph);
  for (const Vertex vertex : members) new_index_[vertex] = no_vertex;
  effort.spend(200 + part.graph.looks());
  return part;
}

Subgraph Subgraphs::with_free_walls_broken(std::span<const Vertex> walls, const Effort& effort) {
  Subgraph part = of(walls, effort);
  if (std::ranges::none_of(walls, [&](Vertex wall) { return whole_.prices[wall] == 0; })) return part;
  effort.spend(200 + 2 * part.graph.looks());
  return break_free_walls(part);
}

Subgraph graph_of_gaps(const WallGraph& graph, double limit, const Effort& effort) {
  Gaps gaps(graph);
  gaps.find(fates_with(graph, {}), limit, effort);
  Subgraph coarse;
  const std::vector<Gap> cheapest = gaps.cheapest_of_each_pair();
  coarse.graph.walls = static_cast<Vertex>(cheapest.size());
  for (const Gap& gap : cheapest) {
    const Vertices walls = gaps.walls_of(gap);
    add_vertex(coarse.graph, graph.price_of(walls), std::ssize(walls));
    coarse.stands_for.push_back(walls);
    const auto [one, other] = gaps.parts_of(gap);
    coarse.graph.neighbours.push_back(std::array{coarse.graph.walls + one, coarse.graph.walls + other});
  }
  for (const Index size : gaps.parts().sizes) add_vertex(coarse.graph, 0, size);
  add_lists_of_regions(coarse.graph);
  return coarse;
}

}  // namespace gridreach::detail
