// Which walls should be broken together?
#pragma once

#include <optional>
#include <vector>

#include "gridreach/answer.hpp"
#include "gridreach/objective.hpp"

namespace gridreach {

struct JoinOptions {
  /// The plan gains as much as it can for at most this price. Without it, the plan joins all regions that can be
  /// joined, as cheaply as it can.
  std::optional<double> max_price{};
  /// Only walls that are open in this map may break. It must have the shape and the place of the one asked about.
  std::optional<Map> allowed{};
  /// A map of costs, on the same grid. A wall's price is its cost there, and one that has none stays. Else each is 1.
  std::optional<Map> prices{};
  /// With `max_price`: the broken cells' centres lie in or on a circle of this diameter, in map units or else in cells.
  std::optional<double> within{};
  int connectivity = 4;           ///< 4 or 8
  int threads = 0;                ///< for labelling; 0 chooses. The plan is the same for any.
  KeyNames have{};                ///< a door is floor if one of its keys is here, and void otherwise
  Index budget = default_budget;  ///< the steps that may go into improving and proving a first plan
};

class Join : public Answer {
 public:
  /// In scan order.
  [[nodiscard]] const std::vector<Pos>& broken() const { return broken_; }
  /// Of each of them.
  [[nodiscard]] const std::vector<double>& prices() const { return prices_; }
  [[nodiscard]] double price() const { return price_; }
  /// The rise in the sum of squared region sizes. A broken wall is a cell of its region.
  [[nodiscard]] UInt128 gain() const { return gain_; }
  /// True only if it is proved that no plan is better.
  [[nodiscard]] bool optimal() const { return optimal_; }
  /// Of the regions afterwards.
  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] UInt128 sum_squares() const { return sum_squares_; }
  [[nodiscard]] double mesh_size() const;
  /// The map with the broken walls made floor.
  [[nodiscard]] const Map& after() const { return after_; }

 private:
  friend Join join(const Map& map, const JoinOptions& options);
  friend struct detail::AnswerAccess;
  using Answer::Answer;
  JoinOptions options_;
  std::vector<Pos> broken_;
  std::vector<double> prices_;
  double price_ = 0;
  UInt128 gain_ = 0, sum_squares_ = 0;
  bool optimal_ = false;
  Index count_ = 0, breakable_ = 0;
  Map after_;
};

/// Regions are as regions() finds them. The same input gives the same plan. O(walls log walls), and then the budget.
/// Throws InputError for a map of 2^31 cells or more.
Join join(const Map& map, const JoinOptions& options = {});

}  // namespace gridreach
