// Lists of values by small integer key, in one array (compressed sparse rows).
#pragma once

#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "gridreach/map.hpp"

namespace gridreach::detail {

template <class T = Index>
class Groups {
 public:
  using Pairs = std::vector<std::pair<Index, T>>;

  Groups() = default;
  /// Keys are 0 to keys - 1. Values keep their order within a key.
  Groups(Index keys, const Pairs& pairs) : starts_(keys + 2), values_(pairs.size()) {
    for (const auto& pair : pairs) ++starts_[pair.first + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& pair : pairs) values_[starts_[pair.first + 1]++] = pair.second;
  }

  std::span<const T> operator[](Index key) const {
    return {values_.data() + starts_[key], values_.data() + starts_[key + 1]};
  }

 private:
  std::vector<Index> starts_;
  std::vector<T> values_;
};

}  // namespace gridreach::detail
