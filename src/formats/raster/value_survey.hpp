// Records the distinct values of a raster, as far as needed to decide what they mean.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/bit_grid.hpp"
#include "formats/raster.hpp"

namespace gridreach::detail {

class ValueSurvey {
 public:
  /// It lists up to `most` distinct values. With 0, it looks only for one that is negative or infinite.
  ValueSurvey(Sample sample, std::size_t most) : sample_(sample), most_(most) {}

  /// Adds one row. `skipped` has a bit set for each sample to ignore, and must include every NaN. It may be null.
  void see(const void* samples, Index count, const Word* skipped);
  /// The fast path for a row of a mask. Sets the bit of each sample that is not 0. Returns true if see() is not needed
  /// for the row, because it has no NaN and no value that would change the survey.
  bool pack_if_known(const void* samples, Index count, Word* bits);
  void add(const ValueSurvey& other);
  /// Some rows will not be seen, so the raster may have more values than are listed.
  void note_unseen_rows() { has_unseen_rows_ = true; }

  [[nodiscard]] const std::set<Number>& values() const { return values_; }
  /// If the list is full, the raster may have more values than are listed.
  [[nodiscard]] bool is_full() const { return values_.size() >= most_; }
  /// These two cover all the samples, including those whose values are not listed.
  [[nodiscard]] bool has_zero() const { return has_zero_; }
  [[nodiscard]] const std::optional<Number>& negative_or_infinite() const { return negative_or_infinite_; }
  [[nodiscard]] bool has_several_non_zero() const { return values_.size() - values_.count(0) > 1; }

  /// Formats values as the user would write them: a float that was stored as 0.1 is "0.1".
  [[nodiscard]] std::string text_of(Number value) const;
  [[nodiscard]] std::string list_values() const;

 private:
  template <class T>
  void list_new_values(const T* samples, Index count, const Word* skipped);
  template <class T>
  void find_special_values(const T* samples, Index count, const Word* skipped);
  void note(Number value);

  Sample sample_;
  std::size_t most_;
  std::set<Number> values_;
  bool has_zero_ = false, has_unseen_rows_ = false;
  std::optional<Number> negative_or_infinite_;
  std::vector<Word> already_seen_, equal_;
  int rows_to_pause_ = 0;  // rows for which to skip the fast path after it fails, since it would probably fail again
};

}  // namespace gridreach::detail
