// Chooses the search for a route, and keeps what it prepares for the next route on the same map.
#pragma once

#include <optional>

#include "gridreach/route.hpp"
#include "play/rules.hpp"
#include "search/jump_points.hpp"

namespace gridreach::detail {

/// What a route on this map is shortest by.
Sum sum_of(const Map& map, const RouteOptions& options);

class Router {
 public:
  /// Both must outlive this. Of the options' objective, only `collect` counts.
  Router(const Map& map, const RouteOptions& options);
  Router(const Router&) = delete;
  Router& operator=(const Router&) = delete;

  /// With its cost, whatever it is shortest by. Throws as targets_of() does, and OutOfBudget.
  FoundPath find(const Objective& objective);

 private:
  FoundPath search(const Rules& rules);
  FoundPath search_cells(const Rules& rules);
  [[nodiscard]] bool is_out_of_reach(const Rules& rules) const;
  [[nodiscard]] double cost_along(const std::vector<Pos>& path) const;

  const Map& map_;
  const RouteOptions& options_;
  Sum sum_;
  Neighbourhood neighbourhood_;
  KeyRing ring_;
  std::optional<PlayMoves> moves_;
  std::optional<MoveGraph> graph_;
  std::optional<JumpPoints> jump_points_;
};

}  // namespace gridreach::detail
