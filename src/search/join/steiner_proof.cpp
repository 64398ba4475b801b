// The lower bound is Wong's dual ascent (1984). Direct the tree away from one root, and give each arc the price of the
// vertex that it enters. The tree must enter every set that contains a terminal but not the root. So the lowest reduced
// cost of an arc into such a set can be added to the bound, and subtracted from all arcs into the set. This repeats
// until saturated arcs (those of reduced cost 0) lead from the root to every terminal.
#include <algorithm>
#include <cmath>

#include "search/join/gaps.hpp"
#include "search/join/methods.hpp"

namespace gridreach::detail {
namespace {

class DualAscent {
 public:
  explicit DualAscent(const WallGraph& graph)
      : graph_(graph), reduced_cost_(graph.neighbours.values()), seen_in_(graph.size(), -1) {}

  /// Returns a lower bound on the price of a tree that contains all open vertices and no kept wall. The bound is
  /// infinite if there is no such tree. It stops early when the bound reaches `enough` or the effort is spent.
  double least_price(const Fates& fates, double enough, const Effort& effort) {
    double price = start(fates);
    effort.spend(100 + graph_.looks());
    while (!waiting_.empty() && price < enough && !effort.is_spent()) {
      const Vertex terminal = waiting_.top().second;
      waiting_.pop();
      is_waiting_[terminal] = false;
      const bool is_served = gather_set(terminal, fates);
      effort.spend(10 + 5 * std::ssize(set_) + 2 * std::ssize(arcs_in_));
      if (is_served) continue;
      double cheapest = INFINITY;
      for (const Arc& arc : arcs_in_) cheapest = std::min(cheapest, reduced_cost_[arc.index]);
      for (const Arc& arc : arcs_in_) reduced_cost_[arc.index] -= cheapest;
      price += cheapest;
      is_waiting_[terminal] = true;
      waiting_.emplace(static_cast<double>(arcs_in_.size()), terminal);
    }
    return price;
  }

  /// Call this after a complete ascent. Returns fates in which the walls that saturated arcs reach from the root are
  /// undecided, and all other walls stay.
  [[nodiscard]] Fates saturated_subgraph(const Fates& fates) const {
    Fates reached(graph_.size(), Fate::stays);
    reached[root()] = Fate::open;
    for (Vertices waiting{root()}; !waiting.empty();) {
      const Vertex vertex = waiting.back();
      waiting.pop_back();
      for (const Vertex next : graph_.neighbours[vertex]) {
        if (reached[next] != Fate::stays || fates[next] == Fate::stays) continue;
        if (fates[next] != Fate::open && reduced_cost_[arc_between(vertex, next)] > 0) continue;
        reached[next] = graph_.is_region(next) ? Fate::open : Fate::undecided;
        waiting.push_back(next);
      }
    }
    return reached;
  }

 private:
  struct Arc {
    Index index;
    Vertex from;
  };

  [[nodiscard]] Vertex root() const { return graph_.walls; }
  // An arc is stored with the vertex that it enters.
  [[nodiscard]] Index arc_between(Vertex from, Vertex to) const {
    const std::span<const Vertex> around = graph_.neighbours[to];
    return graph_.neighbours.start_of(to) + (std::ranges::find(around, from) - around.begin());
  }

  // Returns the price of the open walls.
  double start(const Fates& fates) {
    double price = 0;
    waiting_ = {};
    is_waiting_.assign(graph_.size(), false);
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      const bool is_terminal = fates[vertex] == Fate::open;
      std::fill_n(reduced_cost_.begin() + graph_.neighbours.start_of(vertex), graph_.neighbours[vertex].size(),
                  is_terminal ? 0 : graph_.prices[vertex]);
      if (!is_terminal) continue;
      price += graph_.prices[vertex];
      is_waiting_[vertex] = true;
      if (vertex != root()) waiting_.emplace(0, vertex);
    }
    return price;
  }

  // Collects the vertices that reach the terminal by saturated arcs, and the arcs into that set. Returns true if the
  // set contains the root, or another active terminal, whose own set then covers both.
  bool gather_set(Vertex terminal, const Fates& fates) {
    set_.assign(1, terminal);
    arcs_in_.clear();
    seen_in_[terminal] = ++round_;
    for (std::size_t i = 0; i < set_.size(); ++i) {
      Index arc = graph_.neighbours.start_of(set_[i]);
      for (const Vertex from : graph_.neighbours[set_[i]]) {
        const Index index = arc++;
        if (seen_in_[from] == round_ || fates[from] == Fate::stays) continue;
        if (reduced_cost_[index] > 0) {
          arcs_in_.push_back({index, from});
          continue;
        }
        if (is_waiting_[from]) return true;
        seen_in_[from] = round_;
        set_.push_back(from);
      }
    }
    std::erase_if(arcs_in_, [&](const Arc& arc) { return seen_in_[arc.from] == round_; });
    return false;
  }

  const WallGraph& graph_;
  std::vector<double> reduced_cost_;  // by arc
  PriceQueue waiting_;                // active terminals, by the number of arcs into their sets
  std::vector<bool> is_waiting_;
  Index round_ = 0;
  std::vector<Index> seen_in_;
  Vertices set_;
  std::vector<Arc> arcs_in_;
};

// Returns the value that a lower bound must reach to prove that no plan is cheaper than `price`.
double bound_that_proves(double price, bool are_whole_numbers) {
  constexpr double rounding = 1e-12;
  return are_whole_numbers && price < 1e9 ? price - 0.5 : price * (1 - rounding);
}

}  // namespace

bool prove_cheapest_tree(const WallGraph& graph, Vertices& best, const Effort& effort) {
  const bool are_whole_numbers =
      std::ranges::all_of(graph.prices, [](double price) { return price == std::floor(price); });
  const auto enough = [&] { return bound_that_proves(graph.price_of(best), are_whole_numbers); };
  DualAscent ascent(graph);
  bool was_cut_short = false;
  const bool is_done = branch_and_bound(graph, effort, [&](const Fates& fates) {
    const double least = ascent.least_price(fates, enough(), effort);
    if (least >= enough()) return no_vertex;
    was_cut_short = was_cut_short || effort.is_spent();
    if (was_cut_short) return no_vertex;
    Vertices plan = span_parts(graph, ascent.saturated_subgraph(fates), effort);
    if (graph.price_of(plan) < graph.price_of(best)) best = plan;
    // If the open walls already join the regions, adding more walls cannot be cheaper.
    std::erase_if(plan, [&](Vertex wall) { return fates[wall] == Fate::open; });
    if (least >= enough() || plan.empty()) return no_vertex;
    return std::ranges::max(plan, {}, [&](Vertex wall) {
      return std::ranges::count(graph.neighbours[wall], Fate::open, [&](Vertex next) { return fates[next]; });
    });
  });
  return is_done && !was_cut_short;
}

}  // namespace gridreach::detail
