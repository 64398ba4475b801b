// Accumulates statistics of regions in any order, without storing every region.
#pragma once

#include <vector>

#include "gridreach/answer.hpp"

namespace gridreach::detail {

struct RegionFigures {
  Index count = 0, open_cells = 0;
  std::vector<Index> largest_sizes;  ///< descending
  UInt128 sum_squares = 0;
};

class SizeTally {
 public:
  /// Keeps the `top` largest sizes. Throws UsageError if that is negative.
  explicit SizeTally(Index top);

  void add(Index size);
  /// Adds the figures of other regions.
  void add(const RegionFigures& others);
  [[nodiscard]] RegionFigures figures() const;

 private:
  void keep_if_large(Index size);

  Index top_;
  RegionFigures sums_;  // its `largest_sizes` is a min-heap
};

/// From sizes that are indexed by label.
RegionFigures tally(const std::vector<Index>& sizes, Index top);

}  // namespace gridreach::detail
