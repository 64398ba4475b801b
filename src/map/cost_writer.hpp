// Fills a CostGrid from rows of any type of number.
#pragma once

#include <memory>
#include <shared_mutex>
#include <vector>

#include "map/costs.hpp"

namespace gridreach::detail {

/// Threads may store different rows at once.
class CostWriter {
 public:
  CostWriter(Index rows, Index cols) : grid_(rows, cols), is_stored_(rows) {}

  void store_row(Index row, const double* costs);
  template <class T>
  void store_row(Index row, const T* costs) {
    store_row(row, std::vector<double>(costs, costs + grid_.cols()).data());
  }
  /// Call after every row has been stored.
  std::shared_ptr<CostGrid> finish() && { return std::make_shared<CostGrid>(std::move(grid_)); }

 private:
  CostGrid grid_;
  std::vector<std::uint8_t> is_stored_;  // by row
  std::shared_mutex mutex_;              // locked exclusively to convert the grid to doubles
};

}  // namespace gridreach::detail
