#include <algorithm>
#include <cmath>

#include "search/join/gaps.hpp"
#include "search/join/methods.hpp"

namespace gridreach::detail {
namespace {

// A set is a bit mask of regions. The last region is the root, and has no bit.
class TreesBySet {
 public:
  explicit TreesBySet(const WallGraph& graph)
      : graph_(graph),
        sets_(Index{1} << (graph.size() - graph.walls - 1)),
        prices_(sets_ * graph.size(), INFINITY),
        from_(prices_.size(), no_vertex) {}

  void fill(const Effort& effort) {
    for (Index set = 1; set < sets_; ++set) {
      if (std::has_single_bit(static_cast<Word>(set)))
        prices(set)[graph_.walls + std::countr_zero(static_cast<Word>(set))] = 0;
      for_each_split(set, [&](Index half) {
        double* whole = prices(set);
        const double *one = prices(half), *other = prices(set ^ half);
        for (Vertex vertex = 0; vertex < graph_.size(); ++vertex)
          whole[vertex] = std::min(whole[vertex], one[vertex] + other[vertex]);
        effort.spend(1 + graph_.size() / 8);
      });
      extend(set);
      effort.spend(4 * graph_.looks());
    }
  }

  Vertices walls_of_whole_tree() {
    Vertices walls;
    for (std::vector<std::pair<Index, Vertex>> waiting{{sets_ - 1, graph_.size() - 1}}; !waiting.empty();) {
      const Index set = waiting.back().first;
      Vertex vertex = waiting.back().second;
      waiting.pop_back();
      for (; from(set)[vertex] != no_vertex; vertex = from(set)[vertex]) walls.push_back(from(set)[vertex]);
      Index split = 0;
      for_each_split(set, [&](Index half) {
        if (prices(half)[vertex] + prices(set ^ half)[vertex] == prices(set)[vertex]) split = half;
      });
      if (split != 0) waiting.insert(waiting.end(), {{split, vertex}, {set ^ split, vertex}});
    }
    std::erase_if(walls, [&](Vertex vertex) { return graph_.is_region(vertex); });
    std::ranges::sort(walls);
    walls.erase(std::unique(walls.begin(), walls.end()), walls.end());
    return walls;
  }

 private:
  // By vertex: the price of the cheapest tree that contains it and the set, without the price of the vertex itself.
  double* prices(Index set) { return &prices_[set * graph_.size()]; }
  // By vertex: the next vertex in that tree, or no_vertex if the tree branches or ends here.
  Vertex* from(Index set) { return &from_[set * graph_.size()]; }

  // Visits each partition of the set into two non-empty subsets once.
  template <class Visit>
  static void for_each_split(Index set, const Visit& visit) {
    const Index rest = set & (set - 1);
    for (Index half = rest; half > 0; half = (half - 1) & rest) visit(half);
  }

  void extend(Index set) {
    double* price = prices(set);
    std::vector<std::pair<double, Vertex>> starts;
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      if (price[vertex] < INFINITY) starts.emplace_back(price[vertex] + graph_.prices[vertex], vertex);
    }
    for (PriceQueue queue(std::greater<>(), std::move(starts)); !queue.empty();) {
      const auto [onward, vertex] = queue.top();
      queue.pop();
      if (onward != price[vertex] + graph_.prices[vertex]) continue;
      for (const Vertex next : graph_.neighbours[vertex]) {
        if (onward >= price[next]) continue;
        price[next] = onward;
        from(set)[next] = vertex;
        queue.emplace(onward + graph_.prices[next], next);
      }
    }
  }

  const WallGraph& graph_;
  Index sets_;
  std::vector<double> prices_;
  Vertices from_;
};

}  // namespace

double effort_for_few_regions(const WallGraph& graph) {
  constexpr double most_entries = 1 << 25;
  double sets = 1, splits = 0.5;
  for (Vertex region = graph.walls + 1; region < graph.size(); ++region) {
    sets *= 2;
    splits *= 3;
    if (sets * graph.size() > most_entries) return INFINITY;
  }
  return (sets - 1) * 4 * static_cast<double>(graph.looks()) + splits * (1 + graph.size() / 8.0);
}

Vertices join_few_regions(const WallGraph& graph, const Effort& effort) {
  TreesBySet trees(graph);
  trees.fill(effort);
  return trees.walls_of_whole_tree();
}

}  // namespace gridreach::detail
