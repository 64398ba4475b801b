// A lower bound on the steps, or the cost, that remain, with every door taken as open, every special link as working
// and every break as free. A walk through all that is left to collect is a spanning tree of those things, so it is no
// shorter than the least one. Penalties on the things sharpen that (Held and Karp 1970): a walk pays each penalty
// twice, whatever its order, while a tree that branches pays more. Any penalties give a true bound; they are tuned
// once, for the whole tour.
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
  Index count_ = 0;  // of things; 0 if there are too many to be worth a tree for each state
  Aim aim_;          // at the goals, for where there is no tree
  Groups<std::pair<Place, double>>
      legs_;                       // by waypoint that the start leads to: where to, and the cost; special links too
  std::vector<double> distances_;  // by waypoint: to each thing, and then to a goal
  std::vector<std::vector<double>> between_;  // the same by thing
  std::vector<double> penalties_;
  std::unordered_map<Things, double> trees_;
};

}  // namespace gridreach::detail
