#include "search/join/growth.hpp"

namespace gridreach::detail {

Growth::Growth(const WallGraph& graph, double limit, DraftPlan& draft, Chance& chance)
    : graph_(graph), limit_(limit), draft_(draft), chance_(chance), ways_(graph.size()) {}

void Growth::grow(Vertex root, const GrowthBias& bias, const Effort& effort) {
  if (!draft_.is_open(root) && graph_.prices[root] > left()) return;
  draft_.break_wall(root);
  // Block the excluded walls: no path has a price below -1, so none can enter them.
  for (const Vertex wall : bias.excluded) {
    if (draft_.is_open(wall)) continue;
    ways_[wall].price = -1;
    touched_.push_back(wall);
  }
  set_way(root, {.price = 0});
  constexpr Index least_first_looks = 1 << 21;
  effort.spend(explore(bias, std::max(effort.left(), least_first_looks)));
  while (!offers_.empty()) {
    Offer offer = offers_.top();
    offers_.pop();
    effort.spend(4);
    if (offer.price != ways_[offer.to].price || offer.price > left()) continue;
    // Part of the path may have been added to the plan since it was queued, so evaluate it again.
    const Way now = walk_back(offer.to, effort);
    offer.score = offer.noise_factor * now.cells / (now.price + bias.fee);
    if (now.cells < ways_[offer.to].cells && !offers_.empty() && offer < offers_.top()) {
      ways_[offer.to].cells = now.cells;
      offers_.push(offer);
      continue;
    }
    take_way(offer.to);
    effort.spend(explore(bias, now.cells > 1 ? effort.left() : 0));
  }
  for (const Vertex vertex : touched_) ways_[vertex] = {};
  touched_.clear();
}

// A path gains all the cells of a part when it enters the first vertex of that part.
std::int32_t Growth::cells_added_by(Vertex vertex, Vertex from) {
  if (!draft_.is_open(vertex)) return graph_.sizes[vertex];
  return draft_.is_open(from) ? 0 : static_cast<std::int32_t>(draft_.size_of_part(vertex));
}

void Growth::set_way(Vertex to, const Way& way) {
  if (ways_[to].price == INFINITY) touched_.push_back(to);
  ways_[to] = way;
  frontier_.emplace(way.price, to);
}

// Continues Dijkstra's search from the paths that have become cheaper. Returns the effort that it used.
Index Growth::explore(const GrowthBias& bias, Index most_looks) {
  Index looks = 0;
  while (!frontier_.empty()) {
    const auto [price, vertex] = frontier_.top();
    frontier_.pop();
    const Way way = ways_[vertex];
    if (price != way.price) continue;
    looks += 8;
    if (price > 0 && way.cells > ways_[way.from].cells) {
      const double noise_factor = 1 + bias.noise * chance_.fraction();
      offers_.push({noise_factor * way.cells / (price + bias.fee), noise_factor, vertex, price});
    }
    if (price > 0 && looks > most_looks) continue;
    for (const Vertex next : graph_.neighbours[vertex]) {
      const double onward = price + (draft_.is_open(next) ? 0 : graph_.prices[next]);
      if (onward >= ways_[next].price || (onward > 0 && onward > left())) continue;
      set_way(next, {onward, vertex, onward == 0 ? 0 : way.cells + cells_added_by(next, vertex)});
    }
    looks += std::ssize(graph_.neighbours[vertex]);
  }
  return looks;
}

Growth::Way Growth::walk_back(Vertex to, const Effort& effort) {
  Way way{.price = 0};
  for (Vertex vertex = to; ways_[vertex].price > 0; vertex = ways_[vertex].from) {
    way.price += draft_.is_open(vertex) ? 0 : graph_.prices[vertex];
    way.cells += cells_added_by(vertex, ways_[vertex].from);
    effort.spend(2);
  }
  return way;
}

void Growth::take_way(Vertex to) {
  while (ways_[to].price > 0) {
    const Vertex from = ways_[to].from;
    draft_.break_wall(to);
    set_way(to, {.price = 0});
    to = from;
  }
}

}  // namespace gridreach::detail
