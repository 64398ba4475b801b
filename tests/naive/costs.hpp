// The naive twin of cost: Dijkstra's search, where a state is a cell and how the player entered it.
#pragma once

#include <cmath>

#include "naive/naive.hpp"

namespace naive {

/// Returns the cost of a step between neighbours, on square cells. A broken wall costs 1.
inline double cost_of_step(const Map& map, Pos from, Pos to) {
  const auto cost = [&](Pos at) { return map.cell(at) == Cell::open ? map.cost(at) : 1; };
  return (from.row != to.row && from.col != to.col ? std::sqrt(2.0) : 1) * 0.5 * (cost(from) + cost(to));
}

inline bool clears_corners(const Map& map, Corners corners, Pos from, Pos to) {
  if (from.row == to.row || from.col == to.col || corners == Corners::any) return true;
  const auto is_closed = [&](Pos passed) {
    return map.cell(passed) != Cell::open || detail::is_closed(map, from, passed) || detail::is_closed(map, passed, to);
  };
  const int closed = int{is_closed({from.row, to.col})} + int{is_closed({to.row, from.col})};
  return closed <= (corners == Corners::one ? 1 : 0);
}

/// The map's shut doors must be void, and all its links must work.
class CostGraph {
 public:
  /// A cell, and whether the player walked onto a forced link there.
  using State = std::pair<Pos, bool>;

  CostGraph(const Map& map, int connectivity, Corners corners, bool counts_steps = false)
      : map_(map), moves_(map, connectivity), corners_(corners), counts_steps_(counts_steps) {
    for (const Link& link : map.links()) {
      if (!moves_.open(link.from) || !moves_.open(link.to)) continue;
      links_.emplace(link.from, std::pair(link.to, link.forced));
      if (!link.one_way) links_.emplace(link.to, std::pair(link.from, link.forced));
    }
  }

  [[nodiscard]] bool open(Pos at) const { return moves_.open(at); }

  template <class Visit>
  void from(const State& state, const Visit& visit) const {
    const Pos at = state.first;
    for (auto [link, end] = links_.equal_range(at); link != end; ++link) {
      if (!state.second || link->second.second) visit(State{link->second.first, false}, 1.0);
    }
    if (state.second) return;
    moves_.steps_from(at, [&](Pos to) {
      if (clears_corners(map_, corners_, at, to))
        visit(State{to, catches(to)}, counts_steps_ ? 1 : cost_of_step(map_, at, to));
    });
  }

  /// Returns the least costs. Table 1 is for a player who walked onto a forced link, and table 0 for all other states.
  [[nodiscard]] std::array<Table<double>, 2> search(const std::vector<State>& starts) const {
    std::array least{Table<double>(map_, HUGE_VAL), Table<double>(map_, HUGE_VAL)};
    std::set<std::pair<double, State>> queue;
    const auto reach = [&](const State& state, double cost) {
      double& known = least[state.second ? 1 : 0][state.first];
      if (cost >= known) return;
      queue.erase({known, state});
      queue.emplace(known = cost, state);
    };
    for (const State& start : starts) reach(start, 0);
    while (!queue.empty()) {
      const std::pair<double, State> nearest = queue.extract(queue.begin()).value();
      from(nearest.second, [&](const State& to, double more) { reach(to, nearest.first + more); });
    }
    return least;
  }

  [[nodiscard]] Table<double> least_costs(const std::vector<Pos>& sources, double most = HUGE_VAL) const {
    std::vector<State> starts;
    for (const Pos at : sources) {
      if (open(at)) starts.emplace_back(at, false);
    }
    std::array least = search(starts);
    for (std::size_t i = 0; i < least[0].values.size(); ++i) {
      const double cost = std::min(least[0].values[i], least[1].values[i]);
      least[0].values[i] = cost <= most ? cost : HUGE_VAL;
    }
    return least[0];
  }

  /// The least that a walk along these cells can cost; infinity if there is no such walk.
  [[nodiscard]] double cost_along(const std::vector<Pos>& path) const {
    std::map<State, double> ways{{{path.at(0), false}, 0}};
    for (std::size_t i = 1; i < path.size(); ++i) {
      for (const auto& way : std::exchange(ways, {})) {
        from(way.first, [&](const State& to, double more) {
          if (to.first != path[i]) return;
          double& cost = ways.try_emplace(to, HUGE_VAL).first->second;
          cost = std::min(cost, way.second + more);
        });
      }
    }
    double least = HUGE_VAL;
    for (const auto& way : ways) least = std::min(least, way.second);
    return least;
  }

 private:
  [[nodiscard]] bool catches(Pos at) const {
    const auto [first, end] = links_.equal_range(at);
    return std::any_of(first, end, [](const auto& link) { return link.second.second; });
  }

  Map map_;
  Moves moves_;
  Corners corners_;
  bool counts_steps_;
  std::multimap<Pos, std::pair<Pos, bool>> links_;  // the destination, and whether the link is forced
};

}  // namespace naive
