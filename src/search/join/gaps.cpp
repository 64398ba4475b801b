#include "search/join/gaps.hpp"

#include <algorithm>
#include <cmath>

namespace gridreach::detail {
namespace {

// If all walls have the same price, a FIFO queue already gives the vertices in order of price.
struct ArrivalQueue : std::queue<std::pair<double, Vertex>> {
  [[nodiscard]] const std::pair<double, Vertex>& top() const { return front(); }
};

}  // namespace

Gaps::Gaps(const WallGraph& graph)
    : graph_(graph),
      is_one_price_(
          std::ranges::all_of(graph.all_walls(), [&](Vertex wall) { return graph.prices[wall] == graph.prices[0]; })) {}

void Gaps::find(const Fates& fates, double limit, const Effort& effort) {
  parts_.find_open(graph_, fates);
  ways_.assign(graph_.size(), {INFINITY, no_vertex, no_vertex});
  gaps_.clear();
  const Index looks = is_one_price_ ? spread(fates, limit, ArrivalQueue()) : 2 * spread(fates, limit, PriceQueue());
  effort.spend(40 + graph_.size() + looks);
}

// The price of a vertex is the same from every side, so the first path that reaches it is the cheapest.
template <class Queue>
Index Gaps::spread(const Fates& fates, double limit, Queue queue) {
  for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
    if (fates[vertex] != Fate::open) continue;
    ways_[vertex] = {0, no_vertex, parts_.of[vertex]};
    queue.emplace(0, vertex);
  }
  Index looks = 0;
  while (!queue.empty()) {
    const auto [price, vertex] = queue.top();
    queue.pop();
    const Vertex part = ways_[vertex].part;
    for (const Vertex next : graph_.neighbours[vertex]) {
      Way& way = ways_[next];
      if (way.part == no_vertex) {
        if (fates[next] == Fate::stays || price + graph_.prices[next] > limit) continue;
        way = {price + graph_.prices[next], vertex, part};
        queue.emplace(way.price, next);
      } else if (way.part != part && std::pair(way.price, next) > std::pair(price, vertex) &&
                 price + way.price <= limit) {
        gaps_.push_back({price + way.price, vertex, next});
      }
    }
    looks += 1 + std::ssize(graph_.neighbours[vertex]);
    if (vertex % 1024 == 0) note_work(1 << 14);
  }
  return looks;
}

std::vector<Gap> Gaps::cheapest_of_each_pair() const {
  Groups<Gap>::Pairs by_part;
  by_part.reserve(gaps_.size());
  for (const Gap& gap : gaps_) by_part.emplace_back(parts_of(gap).first, gap);
  const Groups<Gap> of_part(parts_.count(), by_part);
  std::vector<Gap> cheapest;
  std::vector<Index> index_of(parts_.count(), -1);  // index in `cheapest` of the last gap to each part
  for (Vertex part = 0; part < parts_.count(); ++part) {
    const Index first = std::ssize(cheapest);
    for (const Gap& gap : of_part[part]) {
      Index& known = index_of[parts_of(gap).second];
      if (known < first) {
        known = std::ssize(cheapest);
        cheapest.push_back(gap);
      } else if (gap.price < cheapest[known].price) {
        cheapest[known] = gap;
      }
    }
  }
  return cheapest;
}

Vertices Gaps::walls_of(const Gap& gap) const {
  Vertices walls;
  for (Vertex vertex : {gap.one, gap.other}) {
    for (; ways_[vertex].from != no_vertex; vertex = ways_[vertex].from) walls.push_back(vertex);
  }
  return walls;
}

}  // namespace gridreach::detail
