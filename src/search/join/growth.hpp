// Grows one part of a plan greedily: it always adds the path with the most cells per unit of price. A path may lead
// through regions, which cost nothing. So it can cross a wide gap, or pass through a small region to reach a large one.
#pragma once

#include "search/join/chance.hpp"
#include "search/join/draft_plan.hpp"
#include "search/join/gaps.hpp"

namespace gridreach::detail {

/// Parameters that vary the greedy choice from run to run.
struct GrowthBias {
  double fee = 0;    ///< is added to each path's price in comparisons, which favours large steps
  double noise = 0;  ///< a path's score is raised at random by up to this fraction
  Vertices excluded{};
};

/// Every wall of the graph must have a positive price.
class Growth {
 public:
  Growth(const WallGraph& graph, double limit, DraftPlan& draft, Chance& chance);

  /// Grows the part of `root` until nothing more is affordable. Once the effort is spent, it considers only the walls
  /// next to the part.
  void grow(Vertex root, const GrowthBias& bias, const Effort& effort);

 private:
  struct Way {
    double price = INFINITY;  // 0 in the part itself
    Vertex from = no_vertex;
    std::int32_t cells = 0;
  };
  struct Offer {
    double score;         // cells per unit of price
    double noise_factor;  // the random factor in the score
    Vertex to;
    double price;  // of the path when it was queued
    bool operator<(const Offer& other) const { return score != other.score ? score < other.score : to > other.to; }
  };

  [[nodiscard]] double left() const { return limit_ - draft_.plan().price; }
  std::int32_t cells_added_by(Vertex vertex, Vertex from);
  void set_way(Vertex to, const Way& way);
  Index explore(const GrowthBias& bias, Index most_looks);
  Way walk_back(Vertex to, const Effort& effort);
  void take_way(Vertex to);

  const WallGraph& graph_;
  double limit_;
  DraftPlan& draft_;
  Chance& chance_;
  std::vector<Way> ways_;
  Vertices touched_;
  PriceQueue frontier_;
  std::priority_queue<Offer> offers_;
};

}  // namespace gridreach::detail
