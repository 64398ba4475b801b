#include "play/route/tour_bound.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "base/min_heap.hpp"

namespace gridreach::detail {
namespace {

constexpr Index most_things = 48;

// The distance heuristic is not admissible if there are links or wrapped edges, or if cost is minimised (a cell may
// cost 0). In those cases it gets no goals, and is always 0.
DistanceHeuristic aim_at_goals(const PlayMoves& moves, const Rules& rules, Sum sum) {
  std::vector<Pos> goals;
  for (const GoalCell& goal : rules.marks().goals) goals.push_back(goal.at);
  if (!moves.map().links().empty() || moves.plain.neighbourhood().wrap() != Wrap::none || sum == Sum::cost)
    goals.clear();
  return {goals, moves.plain.neighbourhood().has_diagonals()};
}

}  // namespace

TourBound::TourBound(const PlayMoves& moves, const Rules& rules, Sum sum, Waypoints& points, Budget& budget)
    : rules_(rules), sum_(sum), points_(points), budget_(budget), aim_(aim_at_goals(moves, rules, sum)) {
  if (rules.things() == 0 || rules.things() > most_things) return;
  count_ = rules.things();
  find_all_legs();
  budget_.hold(points.size() * (count_ + 1) * sizeof(Index));
  distances_.assign(points.size() * (count_ + 1), unreachable);
  Groups<std::pair<Place, double>>::Pairs reversed;
  for (const auto& [from, leg] : legs_.pairs()) reversed.emplace_back(leg.first, std::pair(from, leg.second));
  const Groups<std::pair<Place, double>> legs_backward(points.size(), reversed);
  for (Index target = 0; target <= count_; ++target) measure_to(target, legs_backward);
  measure_between_things();
  rule_out_orders();
  penalties_.resize(count_);
  if (cost_left({rules.at_start(), points.start()}) < unreachable) tune_penalties();
  trees_.clear();
}

// A spanning tree is undirected, so each pair uses the shorter of its two directions.
void TourBound::measure_between_things() {
  between_.assign(count_, std::vector<double>(count_ + 1, unreachable));
  for (Place point = 0; point < points_.size(); ++point) {
    for (const Index pickup : points_.marks().pickups(point)) {
      const Index thing = rules_.thing_of(pickup);
      if (thing < 0) continue;
      for (Index other = 0; other <= count_; ++other) {
        between_[thing][other] = std::min(between_[thing][other], distances_from(point)[other]);
        if (other < count_) between_[other][thing] = between_[thing][other];
      }
    }
  }
}

void TourBound::find_all_legs() {
  Groups<std::pair<Place, double>>::Pairs all;
  std::vector<bool> seen(points_.size());
  seen[points_.start()] = true;
  for (std::vector<Place> pending{points_.start()}; !pending.empty();) {
    const Place from = pending.back();
    pending.pop_back();
    const auto add = [&](Place to, double cost) {
      seen.resize(points_.size());
      all.emplace_back(from, std::pair(to, cost));
      if (!seen[to]) pending.push_back(to);
      seen[to] = true;
    };
    for (const Waypoints::Leg& leg : points_.legs(from)) add(leg.to, leg.cost);
    for (const SpecialLink& special_link : points_.special_links(from)) add(special_link.to, plain_cost);
  }
  legs_ = {points_.size(), all};
}

// Runs Dijkstra backward from the thing `target`, or from the goals if `target` is count_.
void TourBound::measure_to(Index target, const Groups<std::pair<Place, double>>& legs_backward) {
  const auto cost = [&](Place point) -> double& { return distances_[point * (count_ + 1) + target]; };
  const auto is_the_thing = [&](Index pickup) { return rules_.thing_of(pickup) == target; };
  MinHeap<std::pair<double, Place>> queue;
  for (Place point = 0; point < points_.size(); ++point) {
    const NodeMarks here = points_.marks().at(point);
    const bool is_an_end = rules_.marks().goals.empty() || !here.goals.empty();
    if (target == count_ ? is_an_end : std::ranges::any_of(here.pickups, is_the_thing))
      queue.emplace(cost(point) = 0, point);
  }
  while (!queue.empty()) {
    const auto [so_far, here] = queue.top();
    queue.pop();
    note_work(8);
    if (so_far > cost(here)) continue;
    for (const auto& [from, more] : legs_backward[here]) {
      if (so_far + more < cost(from)) queue.emplace(cost(from) = so_far + more, from);
    }
  }
}

// The things that can be collected only after this pickup, because it is the only key to some door on every path to
// them.
TourBound::Things TourBound::locked_by(Index pickup) const {
  const std::vector<Pickup>& pickups = rules_.marks().pickups;
  const Index name = pickups[pickup].name;
  const bool only_copy =
      name >= 0 && rules_.ring().held(name) == 0 && std::ranges::count(pickups, name, &Pickup::name) == 1;
  if (!only_copy || !rules_.marks().switches.empty()) return 0;
  const auto needs_it = [&](Index door) {
    const std::optional<Opener> opener = rules_.locks()[door].only_opener();
    return opener && opener->name == name;
  };
  Things locked = all_things();
  std::vector<bool> seen(points_.size());
  for (std::vector<Place> stack{points_.start()}; !stack.empty();) {
    const Place point = stack.back();
    stack.pop_back();
    if (seen[point] || std::ranges::any_of(points_.marks().doors(point), needs_it)) continue;
    seen[point] = true;
    for (const Index other : points_.marks().pickups(point)) {
      if (const Index thing = rules_.thing_of(other); thing >= 0) locked &= ~(Things{1} << thing);
    }
    for (const auto& leg : legs_[point]) stack.push_back(leg.first);
  }
  return locked;
}

// By thing: the things that must be collected after it. This is the transitive closure of locked_by(), by Warshall's
// algorithm.
std::vector<TourBound::Things> TourBound::things_after_each() const {
  std::vector<Things> after(count_);
  for (Index pickup = 0; pickup < std::ssize(rules_.marks().pickups); ++pickup) {
    if (const Index thing = rules_.thing_of(pickup); thing >= 0) after[thing] = locked_by(pickup);
  }
  for (Index middle = 0; middle < count_; ++middle) {
    for (Things& later : after) {
      if (((later >> middle) & 1) != 0) later |= after[middle];
    }
  }
  return after;
}

// Removes the edges that no valid order uses. A key that another thing depends on is never last, and two things are
// never consecutive if a third must come between them.
void TourBound::rule_out_orders() {
  const std::vector<Things> after = things_after_each();
  const auto precedes = [&](Index a, Index b) { return ((after[a] >> b) & 1) != 0; };
  for (Index middle = 0; middle < count_; ++middle) {
    if (after[middle] != 0) between_[middle][count_] = unreachable;
    for (Index first = 0; first < count_; ++first) {
      if (!precedes(first, middle)) continue;
      for (Index last = 0; last < count_; ++last) {
        if (precedes(middle, last)) between_[first][last] = between_[last][first] = unreachable;
      }
    }
  }
}

// The weight of the minimum spanning tree of the remaining things (Prim's algorithm), plus the shortest edge from one
// of them to the end. Edges include the penalties, and twice each penalty is subtracted. If `degrees` is given, the
// degree of each thing is added to it.
double TourBound::tree_with_end(Things left, std::vector<int>* degrees) const {
  // A thing that is not yet in the tree, with its nearest thing in the tree.
  struct Candidate {
    int thing, nearest;
    double cost;
  };
  std::array<Candidate, most_things> candidates{};
  int count = 0;
  double total = 0;
  Candidate end{0, 0, HUGE_VAL};
  for (; left != 0; left &= left - 1) {
    const int thing = std::countr_zero(left);
    candidates[count++] = {thing, thing, HUGE_VAL};
    total -= 2 * penalties_[thing];
    const double cost = between_[thing][count_] + penalties_[thing];
    if (cost < end.cost) end = {thing, thing, cost};
  }
  if (degrees != nullptr) ++(*degrees)[end.thing];
  for (int joined = candidates[--count].thing; count > 0;) {
    int best = 0;
    for (int i = 0; i < count; ++i) {
      const double cost = between_[joined][candidates[i].thing] + penalties_[joined] + penalties_[candidates[i].thing];
      if (cost < candidates[i].cost) candidates[i] = {candidates[i].thing, joined, cost};
      if (candidates[i].cost < candidates[best].cost) best = i;
    }
    total += candidates[best].cost;
    joined = candidates[best].thing;
    if (degrees != nullptr) {
      ++(*degrees)[joined];
      ++(*degrees)[candidates[best].nearest];
    }
    candidates[best] = candidates[--count];
  }
  return total + end.cost;
}

// Subgradient ascent: raises the penalty where the tree branches and lowers it at the leaves, with a decreasing step
// size. The constants affect only how tight the bound is.
void TourBound::tune_penalties() {
  constexpr Index fewest_worth_tuning = 7;
  constexpr int rounds = 300;
  constexpr double first_share_of_an_edge = 0.25, cooling = 0.985;
  const std::span<const double> first = distances_from(points_.start());
  const Things all = all_things();
  std::vector<double> best_penalties = penalties_;
  double best = 0;
  double rate = first_share_of_an_edge * tree_with_end(all, nullptr) / static_cast<double>(count_);
  for (int round = 0; count_ >= fewest_worth_tuning && round < rounds; ++round, rate *= cooling) {
    std::vector<int> degrees(count_);
    const auto entry = [&](Index thing) { return first[thing] + penalties_[thing]; };
    Index nearest = 0;
    for (Index thing = 1; thing < count_; ++thing) nearest = entry(thing) < entry(nearest) ? thing : nearest;
    ++degrees[nearest];
    if (const double bound = tree_with_end(all, &degrees) + entry(nearest); bound > best) {
      best = bound;
      best_penalties = penalties_;
    }
    for (Index thing = 0; thing < count_; ++thing) penalties_[thing] += rate * (degrees[thing] - 2);
  }
  penalties_ = best_penalties;
}

double TourBound::cost_left(const PlayState& state) {
  if (count_ == 0) return static_cast<double>(aim_.from(points_.cell(state.place)));
  const std::span<const double> first = distances_from(state.place);
  Things left = 0;
  double entry = HUGE_VAL;
  double farthest = 0;
  for (Index thing = 0; thing < count_; ++thing) {
    if (state.held.has_collected(thing)) continue;
    left |= Things{1} << thing;
    entry = std::min(entry, first[thing] + penalties_[thing]);
    farthest = std::max(farthest, first[thing]);
  }
  if (left == 0 || farthest >= unreachable) return std::max(farthest, first[count_]);
  const auto [tree, added] = trees_.try_emplace(left);
  if (added) {
    constexpr std::size_t bytes_of_an_entry = 48;
    budget_.hold(bytes_of_an_entry);
    tree->second = tree_with_end(left, nullptr);
  }
  const double bound = entry + tree->second;
  return std::max(farthest, sum_ == Sum::steps ? std::ceil(bound - 1e-3) : bound);
}

}  // namespace gridreach::detail
