// Which walls should be broken together?
#pragma once

#include <optional>
#include <vector>

#include "gridreach/answer.hpp"
#include "gridreach/objective.hpp"

namespace gridreach {

struct JoinOptions {
  /// The plan maximises the gain for at most this total price. Without it, the plan joins all regions that can be
  /// joined, as cheaply as it can.
  std::optional<double> max_price{};
  /// Only walls that are open in this map may be broken. It must have the same shape and georeference as the main map.
  std::optional<Map> allowed{};
  /// A cost map on the same grid. A wall's price is its cost in that map, and a wall with no cost there is never
  /// broken. By default every wall's price is 1.
  std::optional<Map> prices{};
  /// With `max_price`: the broken cells' centres lie in or on a circle of this diameter, in map units or else in cells.
  std::optional<double> within{};
  int connectivity = 4;           ///< 4 or 8
  int threads = 0;                ///< for labelling; 0 chooses. The plan does not depend on it.
  KeyNames have{};                ///< a door is floor if one of its keys is here, and void otherwise
  Index budget = default_budget;  ///< the step limit for improving the first plan and proving it optimal
  std::optional<Wrap> wrap{};     ///< only Wrap::none
};

class Join : public Answer {
 public:
  /// In scan order.
  [[nodiscard]] const std::vector<Pos>& broken() const { return broken_; }
  /// The price of each broken wall.
  [[nodiscard]] const std::vector<double>& prices() const { return prices_; }
  [[nodiscard]] double price() const { return price_; }
  /// The increase in the sum of squared region sizes. A broken wall counts as a cell of its region.
  [[nodiscard]] UInt128 gain() const { return gain_; }
  /// True only if it is proved that no plan is better.
  [[nodiscard]] bool optimal() const { return optimal_; }
  /// The next three members describe the regions after the walls are broken.
  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] UInt128 sum_squares() const { return sum_squares_; }
  [[nodiscard]] double mesh_size() const { return mesh_size_; }
  /// The map with the broken walls made floor.
  [[nodiscard]] const Map& after() const { return after_; }

 private:
  friend Join join(const Map& map, const JoinOptions& options);
  friend struct detail::AnswerAccess;
  using Answer::Answer;
  JoinOptions options_;
  std::vector<Pos> broken_;
  std::vector<double> prices_;
  double price_ = 0, mesh_size_ = 0, mesh_gain_ = 0;
  UInt128 gain_ = 0, sum_squares_ = 0;
  bool optimal_ = false;
  Index count_ = 0, breakable_ = 0;
  Map after_;
};

/// Regions are defined as in regions(). The same input gives the same plan. O(walls log walls + budget).
/// Throws InputError for a map of 2^31 cells or more.
Join join(const Map& map, const JoinOptions& options = {});

}  // namespace gridreach
