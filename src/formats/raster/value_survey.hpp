// Which values a raster holds, as far as that decides what they mean.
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

  /// One row. `skipped` has a bit for each sample that does not count, as each NaN must; it may be null.
  void see(const void* samples, Index count, const Word* skipped);
  /// The quick way for a mask's row. Sets the bit of each sample that is not 0, and returns true if the row need not be
  /// seen: it has no NaN, and no value that would tell anything new.
  bool pack_if_known(const void* samples, Index count, Word* bits);
  void add(const ValueSurvey& other);

  [[nodiscard]] const std::set<Number>& values() const { return values_; }
  /// Then there may be more values than are listed.
  [[nodiscard]] bool is_full() const { return values_.size() >= most_; }
  /// These two hold for all the samples, listed or not.
  [[nodiscard]] bool has_zero() const { return has_zero_; }
  [[nodiscard]] const std::optional<Number>& negative_or_infinite() const { return negative_or_infinite_; }
  [[nodiscard]] bool has_several_beside_zero() const { return values_.size() - values_.count(0) > 1; }

  /// As the user would write them: a float that was stored as 0.1 is "0.1".
  [[nodiscard]] std::string text_of(Number value) const;
  [[nodiscard]] std::string list_values() const;

 private:
  template <class T>
  void list_new_values(const T* samples, Index count, const Word* skipped);
  template <class T>
  void look_for_signs(const T* samples, Index count, const Word* skipped);
  void note(Number value);

  Sample sample_;
  std::size_t most_;
  std::set<Number> values_;
  bool has_zero_ = false;
  std::optional<Number> negative_or_infinite_;
  std::vector<Word> struck_, equal_;
  int rows_to_pause_ = 0;  // after a row that was not known, since the next ones are probably like it
};

}  // namespace gridreach::detail
