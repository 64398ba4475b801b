// Finds *gaps*: the cheapest paths through walls between open parts. One multi-source search assigns each wall to its
// nearest part, which gives a Voronoi partition. There is a gap wherever two Voronoi regions touch. These gaps contain
// a minimum spanning tree of the parts (Mehlhorn, 1988).
#pragma once

#include "base/min_heap.hpp"
#include "search/join/wall_graph.hpp"

namespace gridreach::detail {

/// Gives the cheapest vertex first. Ties go to the lowest index.
using PriceQueue = MinHeap<std::pair<double, Vertex>>;

struct Gap {
  double price;
  Vertex one, other;  ///< where the two Voronoi regions touch
};

class Gaps {
 public:
  explicit Gaps(const WallGraph& graph);

  /// Finds the gaps through undecided walls whose price is at most `limit`.
  void find(const Fates& fates, double limit, const Effort& effort);

  [[nodiscard]] const Parts& parts() const { return parts_; }
  [[nodiscard]] const std::vector<Gap>& all() const { return gaps_; }
  [[nodiscard]] std::vector<Gap> cheapest_of_each_pair() const;
  /// Returns the two parts that the gap connects, the lower index first.
  [[nodiscard]] std::pair<Vertex, Vertex> parts_of(const Gap& gap) const {
    return std::minmax(ways_[gap.one].part, ways_[gap.other].part);
  }
  [[nodiscard]] Vertices walls_of(const Gap& gap) const;

 private:
  // The cheapest path from the nearest part to a vertex.
  struct Way {
    double price;  // includes the price of the vertex itself
    Vertex from, part;
  };
  template <class Queue>
  Index spread(const Fates& fates, double limit, Queue queue);

  const WallGraph& graph_;
  bool is_one_price_;
  Parts parts_;
  std::vector<Way> ways_;
  std::vector<Gap> gaps_;
};

}  // namespace gridreach::detail
