#include "search/join/methods.hpp"

#include <algorithm>

#include "search/join/growth.hpp"
#include "search/join/subgraph.hpp"

namespace gridreach::detail {
namespace {

// On a graph with more walls than this, the search for a first plan chooses whole gaps instead of single walls.
constexpr Vertex most_walls_one_by_one = 5000;

class PricedSearch {
 public:
  PricedSearch(const WallGraph& graph, double limit)
      : graph_(graph), limit_(limit), draft_(graph), growth_(graph, limit, draft_, chance_) {
    std::ranges::copy_if(graph.regions(), std::back_inserter(regions_),
                         [&](Vertex region) { return !graph.neighbours[region].empty(); });
    std::ranges::stable_sort(regions_, std::greater(), [&](Vertex region) { return graph.sizes[region]; });
    for (const Vertex wall : graph.all_walls()) least_price_ = std::min(least_price_, graph.prices[wall]);
  }

  WallPlan grow_from_largest_regions(const Effort& effort) {
    constexpr Index most_roots = 24;
    WallPlan best;
    for (Index i = 0; i < std::min<Index>(most_roots, std::ssize(regions_)) && (i == 0 || !effort.is_spent()); ++i) {
      draft_.restart({}, effort);
      growth_.grow(regions_[i], {}, effort);
      if (draft_.plan().beats(best)) best = draft_.plan();
    }
    return filled(best.walls, effort);
  }

  /// Extends the plan with the remaining money: first it grows any part, then it breaks walls that touch no part.
  WallPlan filled(const Vertices& walls, const Effort& effort) {
    draft_.restart(walls, effort);
    grow_parts(std::ssize(regions_), {}, effort);
    for (Vertex wall = 0; wall < graph_.walls && can_afford_more(); ++wall) {
      if (!draft_.is_open(wall)) growth_.grow(wall, {}, effort);
    }
    return draft_.plan();
  }

  /// Simulated annealing. To escape local optima, it also accepts a slightly worse plan. The tolerance shrinks as the
  /// effort is spent.
  WallPlan anneal(const WallPlan& start, const Effort& effort) {
    constexpr double first_tolerance = 0.02;
    const Index patience = 50 * Index{graph_.walls};
    const auto all_effort = static_cast<double>(effort.left());
    WallPlan best = start, current = start;
    for (Index idle = 0; idle < patience && !regions_.empty() && !effort.is_spent(); ++idle) {
      rebuild(current, effort);
      const double temperature = static_cast<double>(effort.left()) / all_effort;
      const double tolerance = first_tolerance * temperature * temperature * chance_.fraction();
      if (static_cast<double>(draft_.plan().gain) < static_cast<double>(current.gain) * (1 - tolerance)) continue;
      current = draft_.plan();
      if (current.gain > best.gain) idle = 0;
      if (current.beats(best)) best = current;
    }
    return filled(best.walls, effort);
  }

 private:
  [[nodiscard]] bool can_afford_more() const { return draft_.plan().price + least_price_ <= limit_; }

  // Grows the parts of the `most` largest regions, the largest part first.
  void grow_parts(Index most, const GrowthBias& bias, const Effort& effort) {
    if (!can_afford_more()) return;
    Vertices roots(regions_.begin(), regions_.begin() + std::min<Index>(most, std::ssize(regions_)));
    std::ranges::stable_sort(roots, std::greater(), [&](Vertex region) { return draft_.size_of_part(region); });
    Vertices grown;
    for (const Vertex root : roots) {
      if (!can_afford_more()) return;
      const bool is_grown = !grown.empty() && std::ranges::any_of(grown, [&](Vertex one) {
        return draft_.part_of(one) == draft_.part_of(root);
      });
      if (is_grown) continue;
      growth_.grow(root, bias, effort);
      if (draft_.size_of_part(root) > graph_.sizes[root] && grown.size() < 16) grown.push_back(root);
    }
  }

  // Chooses the region to grow the draft from. Usually it is the largest region of the draft's largest part.
  Vertex choose_root() {
    if (chance_.one_in(12)) return regions_[chance_.below(1 + chance_.below(std::ssize(regions_)))];
    Vertex root = no_vertex;
    const auto rank = [&](Vertex region) { return std::pair(draft_.size_of_part(region), graph_.sizes[region]); };
    for (const Vertex wall : draft_.plan().walls) {
      for (const Vertex next : graph_.neighbours[wall]) {
        if (graph_.is_region(next) && (root == no_vertex || rank(next) > rank(root))) root = next;
      }
    }
    return root == no_vertex ? regions_[0] : root;
  }

  // The ruin step: keeps only some of the plan in the draft. Returns the walls that it removed at random.
  Vertices tear_down(const WallPlan& plan, Vertex root, const Effort& effort) {
    const auto cells_won = static_cast<double>(draft_.size_of_part(root) - graph_.sizes[root]);
    const double strictness = chance_.one_in(2) ? 0 : chance_.fraction() * chance_.fraction();
    Vertices kept = useful_walls(graph_, plan.walls, effort, root), removed;
    for (Index count = chance_.below(chance_.one_in(8) ? 1 + std::ssize(kept) : 4); count > 0 && !kept.empty();
         --count) {
      std::swap(kept[chance_.below(std::ssize(kept))], kept.back());
      removed.push_back(kept.back());
      kept.pop_back();
    }
    draft_.restart(useful_walls(graph_, kept, effort, root, strictness * cells_won / limit_), effort);
    if (chance_.one_in(2)) return removed;
    kept = draft_.plan().walls;
    std::erase_if(kept, [&](Vertex wall) { return draft_.part_of(wall) != draft_.part_of(root); });
    draft_.restart(kept, effort);
    return removed;
  }

  void rebuild(const WallPlan& plan, const Effort& effort) {
    draft_.restart(plan.walls, effort);
    const Vertex root = choose_root();
    Vertices removed = tear_down(plan, root, effort);
    const double left = limit_ - draft_.plan().price;
    const GrowthBias bias{.fee = chance_.one_in(2) ? 0 : left * chance_.fraction() * chance_.fraction(),
                          .noise = chance_.fraction() * chance_.fraction(),
                          .excluded = chance_.one_in(2) ? std::move(removed) : Vertices()};
    growth_.grow(root, bias, effort);
    grow_parts(4, {}, effort);
    effort.spend(200);
  }

  const WallGraph& graph_;
  double limit_, least_price_ = INFINITY;
  Vertices regions_;  // those next to a wall; the largest first
  Chance chance_;
  DraftPlan draft_;
  Growth growth_;
};

}  // namespace

WallPlan first_priced_plan(const WallGraph& graph, double limit, const Effort& effort) {
  effort.spend(500 + graph.size());
  if (graph.walls <= most_walls_one_by_one) return PricedSearch(graph, limit).grow_from_largest_regions(effort);
  const Subgraph coarse = graph_of_gaps(graph, limit, effort);
  PricedSearch among_gaps(coarse.graph, limit);
  const WallPlan gaps = among_gaps.anneal(among_gaps.grow_from_largest_regions(effort.share(3)), effort);
  // Gaps between small regions may be worth less than single walls beside the largest.
  PricedSearch search(graph, limit);
  const WallPlan joined = search.filled(coarse.lift(gaps.walls), effort.share(4)),
                 widened = search.filled({}, effort.share(8));
  return widened.beats(joined) ? widened : joined;
}

WallPlan improve_priced_plan(const WallGraph& graph, double limit, const Vertices& walls, const Effort& effort) {
  effort.spend(500 + graph.size());
  PricedSearch search(graph, limit);
  return search.anneal(search.filled(walls, effort), effort);
}

}  // namespace gridreach::detail
