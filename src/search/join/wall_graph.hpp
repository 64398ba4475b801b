// The planner's view of a map: a graph of the breakable walls and the regions, with an edge where two of them touch.
#pragma once

#include <ranges>
#include <span>
#include <vector>

#include "label/contracted_graph.hpp"
#include "search/join/effort.hpp"

namespace gridreach::detail {

using Vertices = std::vector<Vertex>;

/// The walls are the first vertices, and the regions follow. No two regions touch.
struct WallGraph {
  Vertex walls = 0;
  std::vector<double> prices{};       ///< 0 for a region
  std::vector<std::int32_t> sizes{};  ///< in cells
  Groups<Vertex> neighbours{};

  [[nodiscard]] Vertex size() const { return static_cast<Vertex>(sizes.size()); }
  [[nodiscard]] bool is_region(Vertex vertex) const { return vertex >= walls; }
  [[nodiscard]] auto all_walls() const { return std::views::iota(0, walls); }
  [[nodiscard]] auto regions() const { return std::views::iota(walls, size()); }
  /// Returns the effort of one pass over the graph.
  [[nodiscard]] Index looks() const { return size() + neighbours.values(); }
  [[nodiscard]] double price_of(std::span<const Vertex> some_walls) const;
  [[nodiscard]] Index sum_squares() const;
};

/// Some walls to break.
struct WallPlan {
  Vertices walls{};
  double price = 0;
  Index gain = 0;

  [[nodiscard]] bool beats(const WallPlan& other) const {
    return gain != other.gain ? gain > other.gain : price < other.price;
  }
};

/// What has been decided about a vertex. A region is open.
enum class Fate : std::uint8_t { undecided, open, stays };
using Fates = std::vector<Fate>;
Fates fates_with(const WallGraph& graph, std::span<const Vertex> broken);

/// The connected components, called *parts*, of the subgraph that some of the vertices induce.
struct Parts {
  Vertices of;               ///< by vertex: its part, or no_vertex
  std::vector<Index> sizes;  ///< by part, in cells

  [[nodiscard]] Vertex count() const { return static_cast<Vertex>(sizes.size()); }
  template <class IsIn>
  void find(const WallGraph& graph, const IsIn& is_in) {
    of.assign(graph.size(), no_vertex);
    sizes.clear();
    for (Vertex first = 0; first < graph.size(); ++first) {
      if (of[first] != no_vertex || !is_in(first)) continue;
      of[first] = count();
      sizes.push_back(0);
      for (waiting_.push_back(first); !waiting_.empty();) {
        const Vertex vertex = waiting_.back();
        waiting_.pop_back();
        sizes.back() += graph.sizes[vertex];
        for (const Vertex next : graph.neighbours[vertex]) {
          if (of[next] != no_vertex || !is_in(next)) continue;
          of[next] = of[first];
          waiting_.push_back(next);
        }
      }
    }
  }
  void find_open(const WallGraph& graph, const Fates& fates) {
    find(graph, [&](Vertex vertex) { return fates[vertex] == Fate::open; });
  }

 private:
  Vertices waiting_;
};

/// Builds a spanning tree of each part, and returns the broken walls that the trees need to reach regions. A branch is
/// kept only if its regions have more than `cells_per_price` cells for each unit of its price. The roots are
/// `first_root`, if it is given, and regions next to broken walls. O(vertices / 8 + edges of those parts).
Vertices useful_walls(const WallGraph& graph, std::span<const Vertex> broken, const Effort& effort,
                      Vertex first_root = no_vertex, double cells_per_price = 0);

}  // namespace gridreach::detail
