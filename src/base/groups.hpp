// Lists of values by small integer key, in one array (compressed sparse rows).
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/notify.hpp"
#include "gridreach/map.hpp"

namespace gridreach::detail {

template <class T = Index>
class Groups {
 public:
  using Pairs = std::vector<std::pair<Index, T>>;

  /// With no keys.
  Groups() = default;
  /// Keys are 0 to keys - 1. Values keep their order within a key.
  Groups(Index keys, const Pairs& pairs) : starts_(keys + 2), values_(pairs.size()) {
    for (const auto& pair : pairs) ++starts_[pair.first + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    note_work(std::ssize(pairs));
    for (const auto& pair : pairs) values_[starts_[pair.first + 1]++] = pair.second;
    starts_.pop_back();
  }

  [[nodiscard]] Index size() const { return starts_.empty() ? 0 : std::ssize(starts_) - 1; }
  std::span<const T> operator[](Index key) const {
    return {values_.data() + starts_[key], values_.data() + starts_[key + 1]};
  }

  /// The total number of values, and the number of values that belong to the keys before `key`.
  [[nodiscard]] Index values() const { return std::ssize(values_); }
  [[nodiscard]] Index start_of(Index key) const { return starts_[key]; }
  void reserve(Index keys, Index values) {
    starts_.reserve(keys + 1);
    values_.reserve(values);
  }
  /// Empty for a key past the last.
  [[nodiscard]] std::span<const T> or_none(Index key) const {
    return key < size() ? (*this)[key] : std::span<const T>();
  }

  /// Adds keys with no values, until there are this many.
  void pad_to(Index keys) { starts_.resize(keys + 1, std::ssize(values_)); }
  /// Adds the next key, with these values.
  void push_back(std::span<const T> values) {
    if (starts_.empty()) starts_.push_back(0);
    values_.insert(values_.end(), values.begin(), values.end());
    starts_.push_back(std::ssize(values_));
  }

  /// Sorts each key's values and removes duplicates.
  [[nodiscard]] Groups sorted_sets() && {
    auto end = values_.begin();
    for (Index key = 0; key < size(); ++key) {
      const auto first = values_.begin() + std::exchange(starts_[key], end - values_.begin());
      const auto last = values_.begin() + starts_[key + 1];
      note_work(1 + (last - first));
      std::sort(first, last);
      const auto last_distinct = std::unique(first, last);
      end = end == first ? last_distinct : std::move(first, last_distinct, end);
    }
    values_.erase(end, values_.end());
    if (!starts_.empty()) starts_.back() = std::ssize(values_);
    return std::move(*this);
  }

  [[nodiscard]] Pairs pairs() const {
    Pairs all;
    all.reserve(values_.size());
    for (Index key = 0; key < size(); ++key) {
      for (const T& value : (*this)[key]) all.emplace_back(key, value);
    }
    return all;
  }

  /// For each value from 0 to `values` - 1, the keys that have it, ascending.
  [[nodiscard]] Groups<Index> inverse(Index values) const {
    std::vector<std::pair<Index, Index>> pairs;
    pairs.reserve(values_.size());
    for (Index key = 0; key < size(); ++key) {
      for (const T value : (*this)[key]) pairs.emplace_back(value, key);
    }
    return {values, pairs};
  }

 private:
  std::vector<Index> starts_;
  std::vector<T> values_;
};

}  // namespace gridreach::detail
