// The cells that matter to a route, and the walks between them that pass no other.
#pragma once

#include <optional>
#include <vector>

#include "kernels/cell_search.hpp"
#include "questions/play/budget.hpp"
#include "questions/play/rules.hpp"

namespace gridreach::detail {

/// The start, the goals, the doors and the cells from which something is picked up, numbered in scan order.
class Waypoints {
 public:
  struct Leg {
    Index to, steps, breaks;
  };

  Waypoints(const Map& map, const Rules& rules, int connectivity, Index most_breaks, Budget& budget);

  [[nodiscard]] Index size() const { return std::ssize(cells_); }
  [[nodiscard]] Index at(Pos cell) const { return std::ranges::lower_bound(cells_, cell) - cells_.begin(); }
  [[nodiscard]] std::span<const Index> pickups(Index point) const { return pickups_[point]; }
  [[nodiscard]] std::span<const Index> doors(Index point) const { return doors_[point]; }
  [[nodiscard]] bool is_goal(Index point) const { return goal_[point]; }

  /// For each waypoint beside this one, the shortest walk and each longer one that breaks less. Found when first asked.
  const std::vector<Leg>& legs(Index point);
  /// Adds a leg's cells to a path that ends at `from`.
  void walk(Index from, const Leg& leg, std::vector<Pos>& path);

 private:
  std::vector<Pos> cells_;
  Groups<> pickups_, doors_;
  std::vector<bool> goal_;
  std::vector<std::optional<std::vector<Leg>>> legs_;
  std::optional<CellSearch> search_;
  Budget& budget_;
};

}  // namespace gridreach::detail
