// Sets of numbers as users write them: "0", "41..43,90", ">=0.5".
#pragma once

#include <string_view>
#include <vector>

#include "base/bit_grid.hpp"
#include "formats/raster.hpp"

namespace gridreach::detail {

class ValueSet {
 public:
  struct Range {
    Number low, high;
    bool above_low = false, below_high = false;  ///< the bound itself is left out
  };

  ValueSet() = default;
  explicit ValueSet(std::vector<Range> ranges) : ranges_(std::move(ranges)) {}
  /// Throws UsageError.
  static ValueSet parse(std::string_view text);

  [[nodiscard]] bool empty() const { return ranges_.empty(); }
  void add(const ValueSet& other) { ranges_.insert(ranges_.end(), other.ranges_.begin(), other.ranges_.end()); }
  void add(Range range) { ranges_.push_back(range); }
  [[nodiscard]] bool contains(Number value) const;
  [[nodiscard]] ValueSet rounded_to(Precision precision) const;
  /// The set without its negative and infinite numbers. It keeps all its ranges, so it does not become empty() even if
  /// it contains no number.
  [[nodiscard]] ValueSet finite_from_zero() const;
  [[nodiscard]] bool is_one_value() const { return ranges_.size() == 1 && ranges_[0].low == ranges_[0].high; }
  /// Bounds are first rounded to the samples' type, so that 0.1 matches a float that was stored as 0.1.
  [[nodiscard]] bool contains(Number value, Sample sample) const;
  /// Sets the bit of each sample that is in the set, and clears the others.
  void select(const void* samples, Sample sample, Index count, Word* bits) const;

 private:
  std::vector<Range> ranges_;
};

/// Like ValueSet::select(), for three sets that ranges cannot describe. NaN counts as non-zero.
void select_non_zero(const void* samples, Sample sample, Index count, Word* bits);
void select_nan(const void* samples, Sample sample, Index count, Word* bits);
/// Selects the samples that equal the sample at index `like`.
void select_equal(const void* samples, Sample sample, Index count, Index like, Word* bits);

}  // namespace gridreach::detail
