// Finds an order of doors that meets the objective, by depth-first search over held sets with two pruning rules.
#include <algorithm>
#include <unordered_set>

#include "play/check/single_key_graph.hpp"

namespace gridreach::detail {
namespace {

using KeyVertex = SingleKeyGraph::KeyVertex;
using VertexSet = SingleKeyGraph::VertexSet;

class WinSearch {
 public:
  WinSearch(const SingleKeyGraph& graph, Budget& budget) : graph_(graph), budget_(budget) {}

  // On success, `doors` has the order.
  bool run(VertexSet held, Index keys) {
    const std::size_t depth = doors.size();
    take_free_paths(held, keys);
    const std::vector<KeyVertex> wanted = missing(held);
    if (wanted.empty()) return true;
    if (keys > 0 && failed_.emplace(held.begin(), held.end()).second) {
      budget_.spend(held.size());
      for (const KeyVertex door : doors_worth_trying(held, wanted)) {
        VertexSet after = held;
        const Index change = graph_.open(door, after);
        doors.push_back(door);
        if (run(std::move(after), keys + change)) return true;
        doors.pop_back();
      }
    }
    doors.resize(depth);
    return false;
  }

  std::vector<KeyVertex> doors;

 private:
  // The vertices of the targets that are not yet held.
  [[nodiscard]] std::vector<KeyVertex> missing(const VertexSet& held) const {
    std::vector<KeyVertex> vertices;
    for (const std::vector<KeyVertex>& target : graph_.targets) {
      if (std::ranges::any_of(target, [&](KeyVertex vertex) { return held[vertex] != 0; })) continue;
      vertices.insert(vertices.end(), target.begin(), target.end());
    }
    return vertices;
  }

  // For each vertex in a dead-end branch (a subtree with no cycle and no target): the largest net gain of keys from it
  // and the vertices behind it. Computed by repeatedly removing leaves that are not held.
  [[nodiscard]] std::vector<std::optional<Index>> gains_in_branches(const VertexSet& held) const {
    const auto unheld = [&](KeyVertex vertex) { return held[vertex] == 0; };
    std::vector<Index> degree(graph_.size()), gain = graph_.weight;
    for (const KeyVertex vertex : missing(held)) degree[vertex] = 2;  // so that no target becomes a leaf
    std::vector<KeyVertex> leaves;
    for (KeyVertex vertex = 0; vertex < graph_.size(); ++vertex) {
      const std::span<const KeyVertex> around = graph_.neighbours[vertex];
      const Index outside = std::ranges::count_if(around, unheld);
      degree[vertex] += outside + (outside < std::ssize(around) ? 1 : 0);  // the held set counts as one neighbour
      if (unheld(vertex) && degree[vertex] == 1) leaves.push_back(vertex);
    }
    std::vector<std::optional<Index>> peeled(graph_.size());
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      peeled[leaves[i]] = gain[leaves[i]];
      for (const KeyVertex next : graph_.neighbours[leaves[i]]) {
        if (!unheld(next) || peeled[next]) continue;
        gain[next] += std::max<Index>(gain[leaves[i]], 0);
        if (--degree[next] == 1) leaves.push_back(next);
      }
    }
    return peeled;
  }

  // Is each of the room's doors only a passage, so that a player who has reached both sides never needs to open it?
  [[nodiscard]] bool has_plain_doors(KeyVertex room, const std::vector<KeyVertex>& wanted) const {
    return std::ranges::all_of(graph_.neighbours[room], [&](KeyVertex door) {
      return graph_.neighbours[door].size() <= 2 && graph_.weight[door] == -1 && std::ranges::count(wanted, door) == 0;
    });
  }

  // The end of a path from the held set. Its balance is the keys gained so far minus the keys spent.
  struct PathEnd {
    KeyVertex vertex;
    Index previous, length, balance;
  };

  // Rule 1: consider a path that the player can afford, and whose balance first becomes non-negative at its last
  // vertex. It is taken greedily in two cases, because any winning order still wins after it.
  // - The path lies in a dead-end branch. The order can then only hold a prefix of the path, and every suffix gives at
  //   least as many keys as it takes.
  // - The path is one door and one room. If the order enters that room by another door, it can now leave that door
  //   shut.
  // A longer path on a cycle is not safe, because the order may reach the same keys more cheaply.
  // Returns the vertices of the shortest such path, if there is one.
  [[nodiscard]] std::vector<KeyVertex> find_free_path(const VertexSet& held, Index keys) const {
    const std::vector<std::optional<Index>> in_branch = gains_in_branches(held);
    const std::vector<KeyVertex> wanted = missing(held);
    const auto can_afford = [&](const PathEnd& end, KeyVertex next) {
      return !graph_.is_door(next) || keys + end.balance > 0;
    };
    const auto stays_safe = [&](const PathEnd& end, KeyVertex next) {
      if (end.length == 0 || (in_branch[end.vertex] && in_branch[next])) return true;
      return end.length == 1 && !graph_.is_door(next) && graph_.weight[next] > 0 && has_plain_doors(next, wanted);
    };
    std::vector<PathEnd> queue;
    VertexSet seen = held;
    for (KeyVertex vertex = 0; vertex < graph_.size(); ++vertex) {
      if (held[vertex] != 0) queue.push_back({vertex, -1, 0, 0});
    }
    for (Index i = 0; i < std::ssize(queue); ++i) {
      const PathEnd end = queue[i];
      if (end.length > 0 && end.balance >= 0) return path_to(end, queue);
      for (const KeyVertex next : graph_.neighbours[end.vertex]) {
        if (seen[next] != 0 || !can_afford(end, next) || !stays_safe(end, next)) continue;
        seen[next] = 1;
        queue.push_back({next, i, end.length + 1, end.balance + graph_.weight[next]});
      }
    }
    return {};
  }

  static std::vector<KeyVertex> path_to(PathEnd end, const std::vector<PathEnd>& queue) {
    std::vector<KeyVertex> path(end.length);
    for (; end.length > 0; end = queue[end.previous]) path[end.length - 1] = end.vertex;
    return path;
  }

  void take_free_paths(VertexSet& held, Index& keys) {
    while (!missing(held).empty()) {
      const std::vector<KeyVertex> path = find_free_path(held, keys);
      if (path.empty()) return;
      for (const KeyVertex vertex : path) {
        if (graph_.is_door(vertex)) keys += graph_.open(doors.emplace_back(vertex), held);
      }
    }
  }

  // By vertex: the distance in edges from the nearest wanted vertex, through vertices that are not held.
  [[nodiscard]] std::vector<Index> distances_from(const std::vector<KeyVertex>& wanted, const VertexSet& held) const {
    std::vector<Index> distance(graph_.size(), INT32_MAX);
    std::vector<KeyVertex> queue = wanted;
    for (const KeyVertex vertex : wanted) distance[vertex] = 0;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const KeyVertex next : graph_.neighbours[queue[i]]) {
        if (held[next] != 0 || distance[next] != INT32_MAX) continue;
        distance[next] = distance[queue[i]] + 1;
        queue.push_back(next);
      }
    }
    return distance;
  }

  // Rule 2: a dead-end branch matters only for its keys, so it is never entered unless it can give more keys than it
  // takes. The other doors are tried in order of distance to a target.
  [[nodiscard]] std::vector<KeyVertex> doors_worth_trying(const VertexSet& held,
                                                          const std::vector<KeyVertex>& wanted) const {
    const std::vector<Index> distance = distances_from(wanted, held);
    const std::vector<std::optional<Index>> gain = gains_in_branches(held);
    std::vector<KeyVertex> worth = graph_.frontier(held);
    std::erase_if(worth, [&](KeyVertex door) { return gain[door].value_or(1) <= 0; });
    std::ranges::sort(worth, {}, [&](KeyVertex door) { return distance[door]; });
    return worth;
  }

  const SingleKeyGraph& graph_;
  Budget& budget_;
  std::unordered_set<std::string> failed_;
};

}  // namespace

std::optional<Plan> SingleKeyGraph::find_win(Budget& budget) const {
  if (std::ranges::any_of(targets, [](const auto& target) { return target.empty(); })) return std::nullopt;
  WinSearch search(*this, budget);
  return search.run(at_start(), weight[0]) ? std::optional(to_plan(search.doors)) : std::nullopt;
}

}  // namespace gridreach::detail
