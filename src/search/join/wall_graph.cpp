#include "search/join/wall_graph.hpp"

namespace gridreach::detail {
namespace {

struct Branch {
  Vertex vertex;
  Vertex parent;  // the parent's index in the forest
  double worth = 0;
};

// Each parent comes before its children.
std::vector<Branch> spanning_forest(const WallGraph& graph, std::span<const Vertex> broken, Vertex first_root,
                                    const Effort& effort) {
  Fates unreached = fates_with(graph, broken);
  std::vector<Branch> forest;
  const auto reach = [&](Vertex vertex, Index parent) {
    if (unreached[vertex] != Fate::open) return;
    unreached[vertex] = Fate::stays;
    forest.push_back({vertex, static_cast<Vertex>(parent)});
  };
  const auto grow_from = [&](Vertex root) {
    Index index = std::ssize(forest);
    for (reach(root, no_vertex); index < std::ssize(forest); ++index) {
      const std::span<const Vertex> around = graph.neighbours[forest[index].vertex];
      for (const Vertex next : around) reach(next, index);
      effort.spend(2 + std::ssize(around) / 2);
    }
  };
  if (first_root != no_vertex) grow_from(first_root);
  for (const Vertex wall : broken) {
    for (const Vertex next : graph.neighbours[wall]) {
      if (graph.is_region(next)) grow_from(next);
    }
  }
  effort.spend(graph.size() / 64);
  return forest;
}

}  // namespace

double WallGraph::price_of(std::span<const Vertex> some_walls) const {
  double sum = 0;
  for (const Vertex wall : some_walls) sum += prices[wall];
  return sum;
}

Index WallGraph::sum_squares() const {
  Index sum = 0;
  for (const Vertex region : regions()) sum += Index{sizes[region]} * sizes[region];
  return sum;
}

Fates fates_with(const WallGraph& graph, std::span<const Vertex> broken) {
  Fates fates(graph.size(), Fate::undecided);
  std::fill(fates.begin() + graph.walls, fates.end(), Fate::open);
  for (const Vertex wall : broken) fates[wall] = Fate::open;
  return fates;
}

Vertices useful_walls(const WallGraph& graph, std::span<const Vertex> broken, const Effort& effort, Vertex first_root,
                      double cells_per_price) {
  std::vector<Branch> forest = spanning_forest(graph, broken, first_root, effort);
  for (Branch& branch : std::views::reverse(forest)) {
    branch.worth +=
        graph.is_region(branch.vertex) ? graph.sizes[branch.vertex] : -cells_per_price * graph.prices[branch.vertex];
    if (branch.parent != no_vertex && branch.worth > 0) forest[branch.parent].worth += branch.worth;
  }
  Vertices useful;
  for (Branch& branch : forest) {
    if (branch.parent != no_vertex && forest[branch.parent].worth <= 0) branch.worth = 0;
    if (branch.worth > 0 && !graph.is_region(branch.vertex)) useful.push_back(branch.vertex);
  }
  return useful;
}

}  // namespace gridreach::detail
