// The lower bound is Wong's dual ascent (1984). Think of the tree as leading away from one root, with each arc at the
// price of the vertex that it enters. It must enter every set that holds a terminal and not the root, so the cheapest
// arc into such a set is surely paid, and can be taken off all arcs into it. That is repeated until paid-up arcs lead
// everywhere.
#include <algorithm>
#include <cmath>

#include "search/join/gaps.hpp"
#include "search/join/methods.hpp"

namespace gridreach::detail {
namespace {

class DualAscent {
 public:
  explicit DualAscent(const WallGraph& graph)
      : graph_(graph), unpaid_(graph.neighbours.values()), seen_in_(graph.size(), -1) {}

  /// No tree that holds the open vertices and none that stay is cheaper; infinite if there is none. It stops at
  /// `enough`, and when the effort is spent.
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
      for (const Arc& arc : arcs_in_) cheapest = std::min(cheapest, unpaid_[arc.index]);
      for (const Arc& arc : arcs_in_) unpaid_[arc.index] -= cheapest;
      price += cheapest;
      is_waiting_[terminal] = true;
      waiting_.emplace(static_cast<double>(arcs_in_.size()), terminal);
    }
    return price;
  }

  /// After an ascent that ran to its end: the same fates, but a wall stays unless paid-up arcs lead to it.
  [[nodiscard]] Fates paid_up(const Fates& fates) const {
    Fates reached(graph_.size(), Fate::stays);
    reached[root()] = Fate::open;
    for (Vertices waiting{root()}; !waiting.empty();) {
      const Vertex vertex = waiting.back();
      waiting.pop_back();
      for (const Vertex next : graph_.neighbours[vertex]) {
        if (reached[next] != Fate::stays || fates[next] == Fate::stays) continue;
        if (fates[next] != Fate::open && unpaid_[arc_between(vertex, next)] > 0) continue;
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
  // Arcs are kept with the vertex that they enter.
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
      std::fill_n(unpaid_.begin() + graph_.neighbours.start_of(vertex), graph_.neighbours[vertex].size(),
                  is_terminal ? 0 : graph_.prices[vertex]);
      if (!is_terminal) continue;
      price += graph_.prices[vertex];
      is_waiting_[vertex] = true;
      if (vertex != root()) waiting_.emplace(0, vertex);
    }
    return price;
  }

  // Gathers the vertices from which paid-up arcs lead to the terminal, and the arcs into them. True if the root is
  // among them, or a terminal that still waits, whose own set will do for both.
  bool gather_set(Vertex terminal, const Fates& fates) {
    set_.assign(1, terminal);
    arcs_in_.clear();
    seen_in_[terminal] = ++round_;
    for (std::size_t i = 0; i < set_.size(); ++i) {
      Index arc = graph_.neighbours.start_of(set_[i]);
      for (const Vertex from : graph_.neighbours[set_[i]]) {
        const Index index = arc++;
        if (seen_in_[from] == round_ || fates[from] == Fate::stays) continue;
        if (unpaid_[index] > 0) {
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
  std::vector<double> unpaid_;  // by arc
  PriceQueue waiting_;          // terminals, by the number of arcs into their sets
  std::vector<bool> is_waiting_;
  Index round_ = 0;
  std::vector<Index> seen_in_;
  Vertices set_;
  std::vector<Arc> arcs_in_;
};

// A bound that reaches this shows that no plan is cheaper than the given price.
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
    Vertices plan = span_parts(graph, ascent.paid_up(fates), effort);
    if (graph.price_of(plan) < graph.price_of(best)) best = plan;
    // If open walls alone join the regions, nothing that adds to them is cheaper.
    std::erase_if(plan, [&](Vertex wall) { return fates[wall] == Fate::open; });
    if (least >= enough() || plan.empty()) return no_vertex;
    return std::ranges::max(plan, {}, [&](Vertex wall) {
      return std::ranges::count(graph.neighbours[wall], Fate::open, [&](Vertex next) { return fates[next]; });
    });
  });
  return is_done && !was_cut_short;
}

}  // namespace gridreach::detail
