// The A* heuristic: a lower bound on the remaining steps or cost. It assumes that every door is open, every special
// link works, and breaking walls is free.
//
// A walk through all remaining things is a spanning tree of them, so it is no shorter than the minimum spanning tree.
// Penalties on the things tighten this bound (Held and Karp 1970): a walk pays each penalty twice in any order, while a
// tree that branches pays more. Any penalties give a valid bound. They are tuned once, for the whole tour.
#pragma once

#include <limits>
#include <unordered_map>
#include <vector>

#include "play/route/waypoints.hpp"

namespace gridreach::detail {

class TourBound {
 public:
  static constexpr double unreachable = std::numeric_limits<double>::infinity();

  TourBound(const PlayMoves& moves, const Rules& rules, Sum sum, Waypoints& points, Budget& budget);
  double cost_left(const PlayState& state);

 private:
  /// A bit for each thing.
  using Things = std::uint64_t;

  [[nodiscard]] Things all_things() const { return (Things{1} << count_) - 1; }
  [[nodiscard]] std::span<const double> distances_from(Place point) const {
    return std::span(distances_).subspan(point * (count_ + 1), count_ + 1);
  }
  void find_all_legs();
  void measure_to(Index target, const Groups<std::pair<Place, double>>& legs_backward);
  void measure_between_things();
  [[nodiscard]] Things locked_by(Index pickup) const;
  [[nodiscard]] std::vector<Things> things_after_each() const;
  void rule_out_orders();
  double tree_with_end(Things left, std::vector<int>* degrees) const;
  void tune_penalties();

  const Rules& rules_;
  Sum sum_;
  Waypoints& points_;
  Budget& budget_;
  Index count_ = 0;        // the number of things; 0 if there are too many to build a tree for each state
  DistanceHeuristic aim_;  // the distance to the goals, used when count_ is 0
  Groups<std::pair<Place, double>> legs_;     // by reachable waypoint: the target and cost of each leg and special link
  std::vector<double> distances_;             // by waypoint: to each thing, and then to a goal
  std::vector<std::vector<double>> between_;  // the same by thing
  std::vector<double> penalties_;
  std::unordered_map<Things, double> trees_;
};

}  // namespace gridreach::detail
