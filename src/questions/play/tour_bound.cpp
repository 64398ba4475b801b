#include "questions/play/tour_bound.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <queue>

namespace gridreach::detail {
namespace {
constexpr Index most_things = 48;
}

TourBound::TourBound(const Rules& rules, Waypoints& points, Index start, Budget& budget)
    : rules_(rules),
      points_(points),
      budget_(budget),
      thing_of_(rules.pickups().size(), -1),
      distances_(points.size()) {
  if (rules.wanted_count() == 0 || rules.wanted_count() > most_things) return;
  for (std::size_t i = 0; i < thing_of_.size(); ++i) {
    if (rules.pickups()[i].wanted_bit >= 0) thing_of_[i] = count_++;
  }
  between_.assign(count_, std::vector<Index>(count_ + 1, unreachable));
  for (Index point = 0; point < points.size(); ++point) {
    for (const Index pickup : points.pickups(point)) {
      const Index thing = thing_of_[pickup];
      for (Index other = 0; thing >= 0 && other <= count_; ++other) {
        const Index steps = between_[thing][other] = std::min(between_[thing][other], distances_from(point)[other]);
        if (other < count_) between_[other][thing] = steps;
      }
    }
  }
  rule_out_orders(start);
  tolls_.resize(count_);
  if (steps_left(start, rules.at_start()) < unreachable / 2) tune_tolls(start);
  trees_.clear();
}

const std::vector<Index>& TourBound::distances_from(Index point) {
  std::vector<Index>& found = distances_[point];
  if (!found.empty()) return found;
  found.assign(count_ + 1, unreachable);
  if (rules_.goals().empty()) found[count_] = 0;
  std::vector<Index> steps(points_.size(), unreachable);
  std::priority_queue<std::pair<Index, Index>, std::vector<std::pair<Index, Index>>, std::greater<>> queue;
  for (queue.emplace(steps[point] = 0, point); !queue.empty();) {
    const auto [so_far, here] = queue.top();
    queue.pop();
    if (so_far > steps[here]) continue;
    if (points_.is_goal(here)) found[count_] = std::min(found[count_], so_far);
    for (const Index pickup : points_.pickups(here)) {
      if (const Index thing = thing_of_[pickup]; thing >= 0) found[thing] = std::min(found[thing], so_far);
    }
    for (const Waypoints::Leg& leg : points_.legs(here)) {
      if (so_far + leg.steps < steps[leg.to]) queue.emplace(steps[leg.to] = so_far + leg.steps, leg.to);
    }
  }
  return found;
}

// The things that cannot be had before this one, which is the only key to some door on every way to them.
std::uint64_t TourBound::locked_by(Index pickup, Index start) const {
  const Index name = rules_.pickups()[pickup].name;
  if (name < 0 || rules_.ring().held(name) > 0 || std::ranges::count(rules_.pickups(), name, &Rules::Pickup::name) > 1)
    return 0;
  const auto needs_it = [&](Index door) { return std::ranges::equal(rules_.names_of(door), std::array{name}); };
  std::uint64_t locked = (std::uint64_t{1} << count_) - 1;
  std::vector<bool> seen(points_.size());
  for (std::vector<Index> stack{start}; !stack.empty();) {
    const Index point = stack.back();
    stack.pop_back();
    if (seen[point] || std::ranges::any_of(points_.doors(point), needs_it)) continue;
    seen[point] = true;
    for (const Index other : points_.pickups(point)) {
      if (thing_of_[other] >= 0) locked &= ~(std::uint64_t{1} << thing_of_[other]);
    }
    for (const Waypoints::Leg& leg : points_.legs(point)) stack.push_back(leg.to);
  }
  return locked;
}

// A key that locks some thing is never the last, and two things are never neighbours if a third must come between.
void TourBound::rule_out_orders(Index start) {
  std::vector<std::uint64_t> later(count_);
  for (std::size_t i = 0; i < thing_of_.size(); ++i) {
    if (thing_of_[i] >= 0) later[thing_of_[i]] = locked_by(static_cast<Index>(i), start);
  }
  const auto precedes = [&](Index a, Index b) { return ((later[a] >> b) & 1) != 0; };
  for (Index middle = 0; middle < count_; ++middle) {
    for (Index first = 0; first < count_; ++first) later[first] |= precedes(first, middle) ? later[middle] : 0;
  }
  for (Index middle = 0; middle < count_; ++middle) {
    if (later[middle] != 0) between_[middle][count_] = unreachable;
    for (Index first = 0; first < count_; ++first) {
      for (Index last = 0; precedes(first, middle) && last < count_; ++last) {
        if (precedes(middle, last)) between_[first][last] = between_[last][first] = unreachable;
      }
    }
  }
}

// The least tree over the things that are left (Prim), and the least way from one of them to the end, less the tolls.
double TourBound::tree_with_end(std::uint64_t left, std::vector<int>* degrees) const {
  struct Loose {
    int thing, nearest;
    double cost;
  };
  std::array<Loose, most_things> loose{};
  int count = 0;
  double total = 0;
  Loose end{0, 0, HUGE_VAL};
  for (; left != 0; left &= left - 1) {
    const int thing = std::countr_zero(left);
    loose[count++] = {thing, thing, HUGE_VAL};
    total -= 2 * tolls_[thing];
    const double cost = static_cast<double>(between_[thing][count_]) + tolls_[thing];
    if (cost < end.cost) end = {thing, thing, cost};
  }
  if (degrees != nullptr) ++(*degrees)[end.thing];
  for (int joined = loose[--count].thing; count > 0;) {
    int best = 0;
    for (int i = 0; i < count; ++i) {
      const double cost =
          static_cast<double>(between_[joined][loose[i].thing]) + tolls_[joined] + tolls_[loose[i].thing];
      if (cost < loose[i].cost) loose[i] = {loose[i].thing, joined, cost};
      if (loose[i].cost < loose[best].cost) best = i;
    }
    total += loose[best].cost;
    joined = loose[best].thing;
    if (degrees != nullptr) ++(*degrees)[joined], ++(*degrees)[loose[best].nearest];
    loose[best] = loose[--count];
  }
  return total + end.cost;
}

// Raises the toll where the tree branches and lowers it at the leaves, by ever smaller amounts.
void TourBound::tune_tolls(Index start) {
  const std::vector<Index>& first = distances_from(start);
  const std::uint64_t all = (std::uint64_t{1} << count_) - 1;
  std::vector<double> best_tolls = tolls_;
  double best = 0;
  double rate = tree_with_end(all, nullptr) / static_cast<double>(4 * count_);
  for (int round = 0; count_ > 6 && round < 300; ++round, rate *= 0.985) {
    std::vector<int> degrees(count_);
    const auto entry = [&](Index thing) { return static_cast<double>(first[thing]) + tolls_[thing]; };
    Index nearest = 0;
    for (Index thing = 1; thing < count_; ++thing) nearest = entry(thing) < entry(nearest) ? thing : nearest;
    ++degrees[nearest];
    if (const double bound = tree_with_end(all, &degrees) + entry(nearest); bound > best) {
      best = bound;
      best_tolls = tolls_;
    }
    for (Index thing = 0; thing < count_; ++thing) tolls_[thing] += rate * (degrees[thing] - 2);
  }
  tolls_ = best_tolls;
}

Index TourBound::steps_left(Index point, const Holdings& held) {
  if (count_ == 0) return 0;
  const std::vector<Index>& first = distances_from(point);
  std::uint64_t left = 0;
  double entry = HUGE_VAL;
  Index farthest = 0;
  for (Index thing = 0; thing < count_; ++thing) {
    if (Rules::has(held, 32 * static_cast<Index>(rules_.wanted_offset()) + thing)) continue;
    left |= std::uint64_t{1} << thing;
    entry = std::min(entry, static_cast<double>(first[thing]) + tolls_[thing]);
    farthest = std::max(farthest, first[thing]);
  }
  if (left == 0 || farthest >= unreachable) return std::max(farthest, first[count_]);
  const auto [tree, added] = trees_.try_emplace(left);
  if (added) {
    budget_.hold(48);
    tree->second = tree_with_end(left, nullptr);
  }
  return std::max(farthest, static_cast<Index>(std::ceil(entry + tree->second - 1e-3)));
}

}  // namespace gridreach::detail
