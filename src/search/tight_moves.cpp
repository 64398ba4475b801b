#include "search/tight_moves.hpp"

#include <deque>
#include <unordered_map>

#include "base/grid.hpp"
#include "base/min_heap.hpp"
#include "base/notify.hpp"

namespace gridreach::detail {

// Any tight move is valid, so this always continues from the node of lowest cost. Where moves cost 0, it searches
// breadth first.
std::vector<Pos> walk_back(const MoveGraph& back, Node end, const std::function<double(Node)>& cost_of,
                           const std::function<bool(Node)>& is_source) {
  using Waiting = std::tuple<double, Index, Node>;  // the cost, the index in order of discovery, and the node
  MinHeap<Waiting> queue;
  std::unordered_map<Node, Node> next{{end, end}};
  queue.emplace(cost_of(end), 0, end);
  while (!is_source(std::get<2>(queue.top()))) {
    const double here = std::get<0>(queue.top());
    const Node node = std::get<2>(queue.top());
    queue.pop();
    note_work(64);
    back.for_each_move(
        node, [&](Node before) { return cost_of(before) <= here; },
        [&](Node before, double cost) {
          if (cost_of(before) + cost == here && next.try_emplace(before, node).second)
            queue.emplace(cost_of(before), std::ssize(next), before);
        });
    if (queue.empty()) throw UsageError("these costs were changed after they were found, so no path follows from them");
  }
  Node node = std::get<2>(queue.top());
  std::vector<Pos> path{back.position(node)};
  for (; node != end; node = next[node]) {
    const Pos to = back.position(next[node]);
    const bool only_stays = back.is_landing(node) && !back.is_landing(next[node]) && to == path.back();
    if (!only_stays) path.push_back(to);
  }
  return path;
}

// Each source, in order of its number, claims all unclaimed nodes that it reaches by tight moves.
Nearest find_nearest(const MoveGraph& graph, const LeastCosts& costs, const SourceRuns& sources) {
  Buffer<std::int32_t> cells = make_buffer<std::int32_t>(graph.cells());
  std::fill_n(cells.get(), graph.cells(), 0);
  std::vector<std::int32_t> landings(costs.landings.size());
  const auto owner = [&](Node node) -> std::int32_t& {
    return graph.is_landing(node) ? landings[node - graph.cells()] : cells[node];
  };
  if (sources.has_one_number()) {
    const std::int32_t number = sources.greatest_number();
    for (Node node = 0; node < graph.cells() + std::ssize(landings); ++node)
      owner(node) = costs.of(node) < HUGE_VAL ? number : 0;
  }
  std::deque<Node> queue;
  sources.in_order_of_number().for_each([&](Pos source, std::int32_t number) {
    const auto claim = [&](Node node) {
      owner(node) = number;
      queue.push_back(node);
    };
    if (const Node first = graph.start_at(source); owner(first) == 0) claim(first);
    for (; !queue.empty(); queue.pop_front()) {
      const double here = costs.of(queue.front());
      note_work(16);
      graph.for_each_move(
          queue.front(), [&](Node to) { return owner(to) == 0 && costs.of(to) >= here && costs.of(to) < HUGE_VAL; },
          [&](Node to, double cost) {
            if (here + cost == costs.of(to)) claim(to);
          });
    }
  });
  return {to_grid(std::move(cells), graph.rows(), graph.cols()), std::move(landings)};
}

}  // namespace gridreach::detail
