// The cells that matter to a route (waypoints), and the paths between them that pass no other waypoint (legs).
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "play/budget.hpp"
#include "play/rules.hpp"
#include "search/cell_search.hpp"

namespace gridreach::detail {

/// The waypoints are the start, the marked cells and the ends of special links. Each is a Place.
/// Where waypoints are crowded, the legs between all pairs would outnumber the cells. In such an area a leg is a single
/// move, and the cell that it leads to becomes a waypoint too.
class Waypoints {
 public:
  struct Leg {
    Place to;
    Index steps, breaks, length;
    double cost;
  };

  /// The rules and the budget must outlive this.
  Waypoints(const PlayMoves& moves, const Rules& rules, PathRules terms, Budget& budget);

  /// The number of waypoints so far; legs() may add more.
  [[nodiscard]] Index size() const { return std::ssize(points_); }
  /// Are there enough waypoints for an area to be crowded?
  [[nodiscard]] bool are_many() const { return marks().size() > 256; }
  [[nodiscard]] Place start() const { return start_; }
  [[nodiscard]] Pos cell(Place point) const { return points_[point].cell; }
  /// The length of the shortest step, or 0 if paths with the same number of steps always have the same length.
  [[nodiscard]] Index least_step_length() const { return search_.least_step_length(); }
  [[nodiscard]] const MarkIndex& marks() const { return marked_.marks(); }

  /// The legs to each adjacent waypoint: the shortest path, and each longer path that breaks fewer walls. They are
  /// computed on first use.
  const std::vector<Leg>& legs(Place point);
  bool is_crowded(Place point) {
    legs(point);
    return points_[point].is_crowded;
  }
  [[nodiscard]] std::span<const SpecialLink> special_links(Place point) const { return special_links_.or_none(point); }
  [[nodiscard]] Leg leg_of(Place from, const SpecialLink& special_link) const;
  /// Adds a leg's cells to a path that ends at `from`.
  void walk(Place from, const Leg& leg, std::vector<Pos>& path);

 private:
  struct Waypoint {
    Pos cell;
    bool is_crowded = false;
    std::optional<std::vector<Leg>> legs{};
  };

  [[nodiscard]] bool may_be_entered(Pos at, Index most_breaks) const;
  [[nodiscard]] bool is_worth_revisiting(Place point) const;
  Place point_at(Pos at, bool is_crowded);
  std::optional<std::vector<Leg>> find_whole_legs(Place point);

  const Rules& rules_;
  Sum sum_;
  MarkedCells marked_;
  Place start_;
  std::deque<Waypoint> points_;
  std::map<Pos, Place> added_;
  Groups<SpecialLink> special_links_;
  CellSearch search_;
  Budget& budget_;
};

}  // namespace gridreach::detail
