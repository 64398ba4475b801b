// Finds an order of doors that meets the objective: depth first over the sets held, with two rules that cut it short.
#include <algorithm>
#include <unordered_set>

#include "questions/play/economy.hpp"

namespace gridreach::detail {
namespace {

using Vertex = Economy::Vertex;
using Holding = Economy::Holding;

class WinSearch {
 public:
  WinSearch(const Economy& economy, Budget& budget) : economy_(economy), budget_(budget) {}

  // On success, `doors` has the order.
  bool run(Holding holding, Index keys) {
    const std::size_t depth = doors.size();
    while (!missing(holding).empty() && take_free_path(holding, keys)) continue;
    const std::vector<Vertex> wanted = missing(holding);
    if (wanted.empty()) return true;
    if (keys > 0 && failed_.emplace(holding.begin(), holding.end()).second) {
      budget_.spend(holding.size());
      for (const Vertex door : doors_worth_trying(holding, wanted)) {
        Holding after = holding;
        const Index change = economy_.open(door, after);
        doors.push_back(door);
        if (run(std::move(after), keys + change)) return true;
        doors.pop_back();
      }
    }
    doors.resize(depth);
    return false;
  }

  std::vector<Vertex> doors;

 private:
  // The vertices of the targets that are not yet held.
  [[nodiscard]] std::vector<Vertex> missing(const Holding& holding) const {
    std::vector<Vertex> vertices;
    for (const std::vector<Vertex>& target : economy_.targets) {
      if (std::ranges::any_of(target, [&](Vertex vertex) { return holding[vertex] != 0; })) continue;
      vertices.insert(vertices.end(), target.begin(), target.end());
    }
    return vertices;
  }

  // By vertex: for one in a branch with no loop and no target, the most that it and all behind it can give.
  // Found by peeling leaves off what is not held.
  [[nodiscard]] std::vector<std::optional<Index>> dead_ends(const Holding& holding) const {
    const auto unheld = [&](Vertex vertex) { return holding[vertex] == 0; };
    std::vector<Index> degree(economy_.size()), gain = economy_.weight;
    for (const Vertex vertex : missing(holding)) degree[vertex] = 2;
    std::vector<Vertex> leaves;
    for (Vertex vertex = 0; vertex < economy_.size(); ++vertex) {
      const std::span<const Vertex> around = economy_.beside[vertex];
      const Index outside = std::ranges::count_if(around, unheld);
      degree[vertex] += outside + (outside < std::ssize(around) ? 1 : 0);  // all that is held is one neighbour
      if (unheld(vertex) && degree[vertex] == 1) leaves.push_back(vertex);
    }
    std::vector<std::optional<Index>> peeled(economy_.size());
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      peeled[leaves[i]] = gain[leaves[i]];
      for (const Vertex next : economy_.beside[leaves[i]]) {
        if (!unheld(next) || peeled[next]) continue;
        gain[next] += std::max<Index>(gain[leaves[i]], 0);
        if (--degree[next] == 1) leaves.push_back(next);
      }
    }
    return peeled;
  }

  // Is each of the room's doors a mere passage, which nobody who is on both sides of it needs to open?
  [[nodiscard]] bool has_plain_doors(Vertex room, const std::vector<Vertex>& wanted) const {
    return std::ranges::all_of(economy_.beside[room], [&](Vertex door) {
      return economy_.beside[door].size() <= 2 && economy_.weight[door] == -1 && std::ranges::count(wanted, door) == 0;
    });
  }

  // Rule 1: a path that can be afforded, and whose keys first cover its doors at its very end, is taken at once in two
  // cases, since any winning order still wins after it.
  // - It lies in a dead end. The order can then only ever hold a head of the path, and every tail pays for itself.
  // - It is one door and one room. If the order enters that room by another door, it can now leave that one shut.
  // A longer path on a loop is not safe: the order may get to the same keys for less.
  bool take_free_path(Holding& holding, Index& keys) {
    const std::vector<std::optional<Index>> dead_end = dead_ends(holding);
    const std::vector<Vertex> wanted = missing(holding);
    struct Reached {
      Vertex vertex;
      Index previous, balance;
    };
    std::vector<Reached> queue;
    Holding seen = holding;
    for (Vertex vertex = 0; vertex < economy_.size(); ++vertex) {
      if (holding[vertex] != 0) queue.push_back({vertex, -1, 0});
    }
    for (Index i = 0; i < std::ssize(queue); ++i) {
      const Reached here = queue[i];
      if (here.previous >= 0 && here.balance >= 0) {
        std::vector<Vertex> path;
        for (Index at = i; queue[at].previous >= 0; at = queue[at].previous) path.push_back(queue[at].vertex);
        for (auto vertex = path.rbegin(); vertex != path.rend(); ++vertex) {
          if (economy_.is_door(*vertex)) keys += economy_.open(doors.emplace_back(*vertex), holding);
        }
        return true;
      }
      for (const Vertex next : economy_.beside[here.vertex]) {
        if (seen[next] != 0 || (economy_.is_door(next) && keys + here.balance == 0)) continue;
        const bool first_room = here.previous >= 0 && queue[here.previous].previous < 0 && !economy_.is_door(next);
        const bool safe = here.previous < 0 || (dead_end[here.vertex] && dead_end[next]) ||
                          (first_room && economy_.weight[next] > 0 && has_plain_doors(next, wanted));
        if (!safe) continue;
        seen[next] = 1;
        queue.push_back({next, i, here.balance + economy_.weight[next]});
      }
    }
    return false;
  }

  // Rule 2: a dead end matters only for its keys, so one that cannot give back more than it takes is never entered.
  // The rest are tried nearest to a target first.
  [[nodiscard]] std::vector<Vertex> doors_worth_trying(const Holding& holding,
                                                       const std::vector<Vertex>& wanted) const {
    std::vector<Index> distance(economy_.size(), INT32_MAX);
    std::vector<Vertex> order = wanted;
    for (const Vertex vertex : wanted) distance[vertex] = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
      for (const Vertex next : economy_.beside[order[i]]) {
        if (holding[next] == 0 && distance[next] == INT32_MAX)
          distance[order.emplace_back(next)] = distance[order[i]] + 1;
      }
    }
    const std::vector<std::optional<Index>> gain = dead_ends(holding);
    std::vector<Vertex> worth = economy_.frontier(holding);
    std::erase_if(worth, [&](Vertex door) { return gain[door].value_or(1) <= 0; });
    std::ranges::sort(worth, {}, [&](Vertex door) { return distance[door]; });
    return worth;
  }

  const Economy& economy_;
  Budget& budget_;
  std::unordered_set<std::string> failed_;
};

}  // namespace

std::optional<Plan> Economy::find_win(Budget& budget) const {
  if (std::ranges::any_of(targets, [](const auto& target) { return target.empty(); })) return std::nullopt;
  WinSearch search(*this, budget);
  return search.run(at_start(), weight[0]) ? std::optional(to_plan(search.doors)) : std::nullopt;
}

}  // namespace gridreach::detail
