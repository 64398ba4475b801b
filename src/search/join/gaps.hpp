// The cheapest ways through walls between open parts. One search from all parts at once gives each wall to its nearest,
// and a gap lies wherever two such territories touch. These gaps hold a minimum spanning tree of the parts (Mehlhorn,
// 1988).
#pragma once

#include "base/min_heap.hpp"
#include "search/join/wall_graph.hpp"

namespace gridreach::detail {

/// The cheapest vertex first, and of equal ones the lowest.
using PriceQueue = MinHeap<std::pair<double, Vertex>>;

struct Gap {
  double price;
  Vertex one, other;  ///< where the territories touch
};

class Gaps {
 public:
  explicit Gaps(const WallGraph& graph);

  /// Through undecided walls, for at most `limit`.
  void find(const Fates& fates, double limit, const Effort& effort);

  [[nodiscard]] const Parts& parts() const { return parts_; }
  [[nodiscard]] const std::vector<Gap>& all() const { return gaps_; }
  [[nodiscard]] std::vector<Gap> cheapest_of_each_pair() const;
  /// The lesser first.
  [[nodiscard]] std::pair<Vertex, Vertex> parts_of(const Gap& gap) const {
    return std::minmax(ways_[gap.one].part, ways_[gap.other].part);
  }
  [[nodiscard]] Vertices walls_of(const Gap& gap) const;

 private:
  // From the nearest part to a vertex.
  struct Way {
    double price;  // with the vertex's own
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
