// Which cells are chokepoints, whose loss would split a region?
#pragma once

#include <memory>
#include <vector>

#include <optional>
#include "gridreach/answer.hpp"

namespace gridreach {

struct ChokeOptions {
  int connectivity = 4;        ///< 4 or 8
  int threads = 0;             ///< for labelling; 0 chooses automatically. The search itself uses one thread.
  KeyNames have{};             ///< a door is floor if one of its keys is here, and void otherwise
  std::optional<Wrap> wrap{};  ///< only Wrap::none
};

/// Represents a group of adjacent cut cells (cells whose loss splits a region). It is the cell with the highest loss,
/// or the first in scan order if several are equal.
struct Chokepoint {
  Pos at;
  UInt128 loss = 0;
  Index cut_off = 0;
  Index alternatives = 0;  ///< how many other cells the group has
};

namespace detail {
class Ground;
}

class Choke : public Answer {
 public:
  /// At each open cell, the decrease in the sum of squared region sizes if it alone became a wall; 0 elsewhere. The
  /// type is int64. On maps of over 2^31 cells it is float64, and every reported loss is then rounded to float64.
  [[nodiscard]] const Grid& loss() const { return loss_; }
  /// At each open cell, how many other cells would then be disconnected from the largest remaining part of its region.
  [[nodiscard]] const Grid& cut_off() const { return cut_off_; }
  /// The number of cells whose loss would split a region. Each call is O(cells).
  [[nodiscard]] Index cut_cells() const;
  /// The worst `count` chokepoints, sorted by loss and then in scan order. Each call is O(cells).
  [[nodiscard]] std::vector<Chokepoint> top(Index count = 10) const;

 private:
  friend Choke choke(const Map& map, const ChokeOptions& options);
  friend struct detail::AnswerAccess;
  using Answer::Answer;
  std::shared_ptr<const detail::Ground> ground_;
  int threads_ = 0;
  Grid loss_, cut_off_;
};

/// Scores every open cell independently. Regions are defined as in regions(). O(cells + links).
Choke choke(const Map& map, const ChokeOptions& options = {});

}  // namespace gridreach
