#include "search/join/methods.hpp"

#include <algorithm>
#include <numeric>

#include "base/union_find.hpp"
#include "search/join/gaps.hpp"

namespace gridreach::detail {
namespace {

// Evaluates one node of the branch and bound: it gives a feasible plan, and an upper bound on the gain.
class GainBound {
 public:
  GainBound(const WallGraph& graph, double limit)
      : graph_(graph), limit_(limit), squares_before_(graph.sum_squares()), by_price_(graph.walls), gaps_(graph) {
    std::iota(by_price_.begin(), by_price_.end(), 0);
    std::ranges::stable_sort(by_price_, {}, [&](Vertex wall) { return graph.prices[wall]; });
  }

  void evaluate(const Fates& fates, const Effort& effort) {
    fates_ = fates;
    find_affordable_walls();
    if (most_walls_ == std::ssize(affordable_)) break_walls(affordable_);
    gaps_.find(fates_, most_walls_ > 1 ? limit_ - plan_.price : -1, effort);
    plan_.gain = -squares_before_;
    for (const Index size : parts().sizes) plan_.gain += size * size;
    if (most_walls_ == 1) break_best_wall();
    most_gain_ = plan_.gain + (most_walls_ > 0 ? most_further_gain() : 0);
    effort.spend(100 + graph_.looks());
  }

  /// Returns the walls that are decided as broken, plus the best other walls if that choice is trivial.
  [[nodiscard]] const WallPlan& plan() const { return plan_; }
  [[nodiscard]] Index most_gain() const { return most_gain_; }

  /// Returns the wall to branch on, if more can be gained. It is in the most promising gap or, if there is no gap, next
  /// to the largest part.
  [[nodiscard]] Vertex next_wall() const {
    const auto promise = [&](const Gap& gap) {
      const auto [one, other] = gaps_.parts_of(gap);
      return static_cast<double>(parts().sizes[one] * parts().sizes[other]) / gap.price;
    };
    if (!gaps_.all().empty()) return gaps_.walls_of(std::ranges::max(gaps_.all(), {}, promise)).back();
    return std::ranges::max(affordable_, {}, [&](Vertex wall) {
      Index largest = 0;
      for_each_part_beside(wall, [&](Vertex part) { largest = std::max(largest, parts().sizes[part]); });
      return largest;
    });
  }

 private:
  // A set of parts that are connected by affordable gaps. Only parts of the same cluster can be joined.
  struct PartCluster {
    Index parts = 0, cells = 0, sum_squares = 0;
  };
  // A connected component of parts and affordable walls.
  struct Area {
    Index walls = 0, largest_cluster = 0;
  };

  [[nodiscard]] const Parts& parts() const { return gaps_.parts(); }
  template <class Visit>
  void for_each_part_beside(Vertex wall, const Visit& visit) const {
    for (const Vertex next : graph_.neighbours[wall]) {
      if (parts().of[next] != no_vertex) visit(parts().of[next]);
    }
  }

  void find_affordable_walls() {
    plan_.walls.clear();
    std::ranges::copy_if(graph_.all_walls(), std::back_inserter(plan_.walls),
                         [&](Vertex wall) { return fates_[wall] == Fate::open; });
    plan_.price = graph_.price_of(plan_.walls);
    affordable_.clear();
    most_walls_ = 0;
    double with_cheapest = plan_.price;
    for (const Vertex wall : by_price_) {
      if (fates_[wall] != Fate::undecided) continue;
      if (plan_.price + graph_.prices[wall] > limit_) {
        fates_[wall] = Fate::stays;
        continue;
      }
      affordable_.push_back(wall);
      with_cheapest += graph_.prices[wall];
      if (with_cheapest <= limit_) ++most_walls_;
    }
  }

  // Completes the plan: no other wall is broken after these.
  void break_walls(std::span<const Vertex> walls) {
    for (const Vertex wall : walls) {
      fates_[wall] = Fate::open;
      plan_.walls.push_back(wall);
      plan_.price += graph_.prices[wall];
    }
    most_walls_ = 0;
  }

  void break_best_wall() {
    Vertices beside;
    const auto gain_of = [&](Vertex wall) {
      beside.clear();
      Index joined = 1, squares = 0;
      for_each_part_beside(wall, [&](Vertex part) {
        if (std::ranges::find(beside, part) != beside.end()) return;
        beside.push_back(part);
        joined += parts().sizes[part];
        squares += parts().sizes[part] * parts().sizes[part];
      });
      return joined * joined - squares;
    };
    const Vertex best = std::ranges::max(affordable_, {}, gain_of);
    plan_.gain += gain_of(best);
    break_walls({&best, 1});
  }

  // Each cluster counts only its largest parts, as many as the affordable walls could touch.
  void find_clusters() {
    cluster_of_.resize(parts().count());
    std::iota(cluster_of_.begin(), cluster_of_.end(), 0);
    Vertices by_size = cluster_of_;
    for (const Gap& gap : gaps_.all()) {
      const auto [one, other] = gaps_.parts_of(gap);
      cluster_of_[find_root(cluster_of_.data(), other)] = find_root(cluster_of_.data(), one);
    }
    Index most_beside = 1;
    for (const Vertex wall : affordable_) {
      Index beside = 0;
      for_each_part_beside(wall, [&](Vertex /*part*/) { ++beside; });
      most_beside = std::max(most_beside, beside);
    }
    std::ranges::sort(by_size, std::greater(), [&](Vertex part) { return parts().sizes[part]; });
    clusters_.assign(parts().count(), {});
    for (const Vertex part : by_size) {
      PartCluster& cluster = clusters_[find_root(cluster_of_.data(), part)];
      if (++cluster.parts > most_beside * most_walls_) continue;
      cluster.cells += parts().sizes[part];
      cluster.sum_squares += parts().sizes[part] * parts().sizes[part];
    }
  }

  // An upper bound that assumes that a single wall can join a whole cluster.
  [[nodiscard]] Index most_gain_by_joining() const {
    std::vector<Index> gains;
    for (const PartCluster& cluster : clusters_) {
      if (cluster.parts > 1) gains.push_back(cluster.cells * cluster.cells - cluster.sum_squares);
    }
    std::ranges::sort(gains, std::greater());
    return std::accumulate(gains.begin(), gains.begin() + std::min<Index>(most_walls_, std::ssize(gains)), Index{0});
  }

  // An upper bound on the gain from the walls' own cells: adding n cells to a part of s cells gains n (2s + n).
  Index most_gain_by_widening() {
    connected_.find(graph_, [&](Vertex vertex) { return fates_[vertex] != Fate::stays; });
    std::vector<Area> areas(connected_.count());
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      if (fates_[vertex] == Fate::stays) continue;
      Area& area = areas[connected_.of[vertex]];
      if (fates_[vertex] == Fate::undecided) {
        area.walls = std::min(area.walls + 1, most_walls_);
      } else {
        area.largest_cluster =
            std::max(area.largest_cluster, clusters_[find_root(cluster_of_.data(), parts().of[vertex])].cells);
      }
    }
    const auto gain_per_wall = [](const Area& area) { return 2 * area.largest_cluster + area.walls; };
    std::ranges::sort(areas, std::greater(), gain_per_wall);
    Index gain = 0, walls_left = most_walls_;
    for (const Area& area : areas) {
      const Index walls = std::min(area.walls, walls_left);
      gain += walls * gain_per_wall(area);
      walls_left -= walls;
    }
    return gain;
  }

  Index most_further_gain() {
    find_clusters();
    return most_gain_by_joining() + most_gain_by_widening();
  }

  const WallGraph& graph_;
  double limit_;
  Index squares_before_;
  Vertices by_price_;
  Gaps gaps_;
  Parts connected_;

  Fates fates_;  // unaffordable walls are set to Fate::stays
  WallPlan plan_;
  Vertices affordable_;   // undecided; the cheapest first
  Index most_walls_ = 0;  // how many of them are affordable together
  Vertices cluster_of_;
  std::vector<PartCluster> clusters_;
  Index most_gain_ = 0;
};

}  // namespace

Index most_gain(const WallGraph& graph, double limit, const Effort& effort) {
  GainBound bound(graph, limit);
  bound.evaluate(fates_with(graph, {}), effort);
  return bound.most_gain();
}

bool prove_priced_plan(const WallGraph& graph, double limit, WallPlan& best, const Effort& effort) {
  GainBound bound(graph, limit);
  return branch_and_bound(graph, effort, [&](const Fates& fates) {
    bound.evaluate(fates, effort);
    if (bound.plan().gain > best.gain) best = bound.plan();
    return bound.most_gain() > best.gain ? bound.next_wall() : no_vertex;
  });
}

}  // namespace gridreach::detail
