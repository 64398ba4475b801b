// A* over states of play. A state is made only where something changes; between two, the player passes any waypoints
// that hold nothing new and no shut door.
#include "questions/play/tour.hpp"

#include <queue>
#include <unordered_map>

#include "questions/play/tour_bound.hpp"

namespace gridreach::detail {
namespace {

template <class T>
using LeastFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;

class Tour {
 public:
  Tour(const Map& map, const Rules& rules, int connectivity, Index most_breaks, Budget& budget)
      : rules_(rules),
        most_breaks_(most_breaks),
        budget_(budget),
        points_(map, rules, connectivity, most_breaks, budget),
        bound_(rules, points_, points_.at(rules.start()), budget),
        fewest_breaks_(points_.size(), INT64_MAX) {}

  std::vector<Pos> run() {
    offer(rules_.at_start(), {nullptr, points_.at(rules_.start()), 0, 0, -1});
    for (Index round = 1; !queue_.empty(); ++round) {
      if (round % 1024 == 0) progress("searching", 0, 0);
      const Index id = std::get<2>(queue_.top());
      queue_.pop();
      const State state = states_[id];
      if (state.beaten) continue;
      const Holdings held = state.key->substr(0, state.key->size() - 1);
      if (wins(held, state.point)) return path_to(id);
      find_stops(held, state, [&](const Hop& stop) {
        for (const Spends& spends : rules_.ways_to_open(held, points_.doors(stop.point))) {
          Holdings after = held;
          rules_.spend(after, spends);
          offer(std::move(after), {nullptr, stop.point, stop.steps, stop.breaks, id});
        }
        return false;
      });
    }
    return {};
  }

 private:
  struct State {
    const Holdings* key;  // the holdings, and then the waypoint
    Index point, steps, breaks, parent;
    Index rival = -1;  // the last state before it with the same key
    bool beaten = false;
  };
  struct Hop {
    Index steps, breaks, point, previous;
    const Waypoints::Leg* leg;
    bool operator>(const Hop& other) const { return std::pair(steps, breaks) > std::pair(other.steps, other.breaks); }
  };

  [[nodiscard]] bool wins(const Holdings& held, Index point) const {
    return (rules_.goals().empty() || points_.is_goal(point)) && rules_.all_collected(held);
  }

  // Keeps the state unless one with the same holdings got to the same place with no more steps and no more breaks.
  void offer(Holdings held, State state) {
    for (const Index pickup : points_.pickups(state.point)) rules_.take(held, pickup);
    held.push_back(static_cast<char32_t>(state.point));
    const auto entry = newest_.try_emplace(std::move(held), -1).first;
    for (Index id = entry->second; id >= 0; id = states_[id].rival) {
      State& rival = states_[id];
      if (rival.steps <= state.steps && rival.breaks <= state.breaks) return;
      rival.beaten |= state.steps <= rival.steps && state.breaks <= rival.breaks;
    }
    budget_.spend(entry->first.size() * sizeof(char32_t));
    state.key = &entry->first;
    state.rival = std::exchange(entry->second, std::ssize(states_));
    states_.push_back(state);
    const Index left = bound_.steps_left(state.point, entry->first);
    if (left < TourBound::unreachable / 2) queue_.emplace(state.steps + left, left, entry->second);
  }

  // Dijkstra over the waypoints. Calls `stop` at each where the state would change, until it returns true.
  template <class Stop>
  void find_stops(const Holdings& held, const State& from, const Stop& stop) {
    for (const Hop& hop : hops_) fewest_breaks_[hop.point] = INT64_MAX;
    hops_.clear();
    LeastFirst<Hop> queue;
    for (queue.push({from.steps, from.breaks, from.point, -1, nullptr}); !queue.empty();) {
      const Hop hop = queue.top();
      queue.pop();
      if (hop.breaks >= fewest_breaks_[hop.point]) continue;
      fewest_breaks_[hop.point] = hop.breaks;
      hops_.push_back(hop);
      const auto is_new = [&](Index pickup) { return rules_.is_new(held, pickup); };
      if (!rules_.all_open(held, points_.doors(hop.point)) || std::ranges::any_of(points_.pickups(hop.point), is_new) ||
          wins(held, hop.point)) {
        if (stop(hop)) return;
        continue;
      }
      for (const Waypoints::Leg& leg : points_.legs(hop.point)) {
        const Index breaks = hop.breaks + leg.breaks;
        if (breaks <= most_breaks_ && breaks < fewest_breaks_[leg.to]) {
          queue.push({hop.steps + leg.steps, breaks, leg.to, std::ssize(hops_) - 1, &leg});
        }
      }
    }
  }

  std::vector<Pos> path_to(Index last) {
    std::vector<std::pair<Index, const Waypoints::Leg*>> legs;  // backward
    for (Index id = last; states_[id].parent >= 0; id = states_[id].parent) {
      const State& before = states_[states_[id].parent];
      find_stops(before.key->substr(0, before.key->size() - 1), before,
                 [&](const Hop& stop) { return stop.point == states_[id].point && stop.breaks == states_[id].breaks; });
      for (Hop hop = hops_.back(); hop.previous >= 0; hop = hops_[hop.previous]) {
        legs.emplace_back(hops_[hop.previous].point, hop.leg);
      }
    }
    std::vector<Pos> path{rules_.start()};
    for (auto leg = legs.rbegin(); leg != legs.rend(); ++leg) points_.walk(leg->first, *leg->second, path);
    return path;
  }

  const Rules& rules_;
  Index most_breaks_;
  Budget& budget_;
  Waypoints points_;
  TourBound bound_;
  std::vector<State> states_;
  std::unordered_map<Holdings, Index> newest_;
  LeastFirst<std::tuple<Index, Index, Index>> queue_;  // the bound on the whole walk, on the rest of it, and the state
  std::vector<Hop> hops_;
  std::vector<Index> fewest_breaks_;
};

}  // namespace

std::vector<Pos> shortest_tour(const Map& map, const Rules& rules, int connectivity, Index most_breaks,
                               Budget& budget) {
  return Tour(map, rules, connectivity, most_breaks, budget).run();
}

}  // namespace gridreach::detail
