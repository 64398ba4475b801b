// What is the least cost from any source?
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gridreach/answer.hpp"

namespace gridreach {

struct CostOptions {
  std::optional<Sources> sources{};   ///< the map's starts unless given
  std::optional<double> max_cost{};   ///< a cell that costs more than this to get to is not reached
  std::optional<int> connectivity{};  ///< 4 or 8; unless given, 8 on a georeferenced map, and else 4
  /// Unless given, `none` on a ROS or Moving AI map and on a georeferenced map without costs, and else `any`.
  std::optional<Corners> corners{};
  int threads = 0;  ///< 0 chooses; the answer is the same for any number
  KeyNames have{};  ///< a door is floor if one of its keys is here, and void otherwise
  std::optional<Wrap> wrap{};
};

namespace detail {
class CostSurface;
}

class Cost : public Answer {
 public:
  /// float64: 0 at a source, and infinity where not reached.
  [[nodiscard]] const Grid& cost() const;
  /// Cells reached, sources included.
  [[nodiscard]] Index reached() const;
  /// The highest cost of a cell that was reached; empty if none was.
  [[nodiscard]] std::optional<double> greatest() const;

  /// int32: the number of the cheapest source (the lowest number in a tie), and 0 where not reached. The first call is
  /// O(cells).
  [[nodiscard]] const Grid& nearest() const;
  /// A least-cost path from that source to the cell, including both ends; empty if the cell was not reached.
  /// Throws InputError if it is off the map.
  [[nodiscard]] std::vector<Pos> path(Pos to) const;
  /// float64: for each cell, the extra cost of passing through it, compared with the least-cost path to any cell of
  /// `to`. It is infinity where there is no such path. Throws InputError if a cell of `to` is closed or off the map. It
  /// runs a second search.
  [[nodiscard]] Grid corridor(const std::vector<Pos>& to) const;

 private:
  friend Cost cost(const Map& map, const CostOptions& options);
  friend struct detail::AnswerAccess;
  using Answer::Answer;
  std::shared_ptr<const detail::CostSurface> surface_;
};

/// A step costs the mean of its two cells' costs, times its length, and a link costs 1. The length is in cell
/// widths, or on a georeferenced map in metres on the ground; see LoadOptions::per.
/// Picks nothing up, and tests conditions against `have`.
/// Throws InputError if a source is closed or off the map, or if none is given and the map has no start. O(cells).
Cost cost(const Map& map, const CostOptions& options = {});

}  // namespace gridreach
