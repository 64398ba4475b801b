#include "formats/raster/value_survey.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <limits>

#include "base/pack.hpp"
#include "base/words.hpp"
#include "formats/raster/value_set.hpp"
#include "formats/text/numerals.hpp"

namespace gridreach::detail {
namespace {

template <class T>
std::uint64_t bits_of(T number) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &number, std::min(sizeof number, sizeof bits));
  return bits;
}

// A fast first check, which also looks at the skipped samples.
template <class T>
bool has_negative_or_infinite(const T* samples, Index count) {
  if constexpr (std::is_floating_point_v<T>) {
    int found = 0;
    for (Index i = 0; i < count; ++i)
      found |= static_cast<int>(samples[i] < 0) | static_cast<int>(samples[i] > std::numeric_limits<T>::max());
    return found != 0;
  } else if constexpr (std::is_signed_v<T>) {
    std::make_unsigned_t<T> bits = 0;
    for (Index i = 0; i < count; ++i) bits |= static_cast<std::make_unsigned_t<T>>(samples[i]);
    return static_cast<T>(bits) < 0;
  }
  return false;
}

}  // namespace

void ValueSurvey::note(Number value) {
  if (!is_full()) values_.insert(value);
  has_zero_ |= value == 0;
  if (!negative_or_infinite_ && (value < 0 || std::isinf(value.as<double>()))) negative_or_infinite_ = value;
}

void ValueSurvey::see(const void* samples, Index count, const Word* skipped) {
  with_sample_type(sample_, [&]<class T>(T) {
    if (!is_full()) list_new_values(static_cast<const T*>(samples), count, skipped);
    if (is_full()) find_special_values(static_cast<const T*>(samples), count, skipped);
  });
}

// Positive numbers have the same order as their bit patterns. The bit patterns of negative numbers, infinity and NaN
// are all greater.
bool ValueSurvey::pack_if_known(const void* samples, Index count, Word* bits) {
  if (rows_to_pause_ > 0) {
    --rows_to_pause_;
    return false;
  }
  const bool has_positive = !values_.empty() && *values_.rbegin() > 0 && !negative_or_infinite_;
  if (sample_ == Sample::extended || (!is_full() && !has_positive)) return false;
  const bool is_known = with_sample_type(sample_, [&]<class T>(T) {
    const std::uint64_t high = bits_of(is_full() ? std::numeric_limits<T>::max() : values_.rbegin()->as<T>());
    return pack_non_zero(samples, count, sizeof(T), {is_full() ? 1 : high, high}, bits);
  });
  if (is_known && (has_zero_ || most_ == 0 || count_bits(bits, words_for(count)) == count)) return true;
  rows_to_pause_ = 15;
  return false;
}

// Records the first sample that is not yet seen, marks all equal samples as seen with vector comparisons, and repeats.
template <class T>
void ValueSurvey::list_new_values(const T* samples, Index count, const Word* skipped) {
  already_seen_.assign(words_for(count), 0);
  equal_.resize(already_seen_.size());
  if (skipped != nullptr) std::copy_n(skipped, already_seen_.size(), already_seen_.begin());
  already_seen_.back() |= ~last_word_mask(count);
  for (Index w = 0; w < std::ssize(already_seen_); ++w) {
    while (~already_seen_[w] != 0 && !is_full()) {
      const Index col = w * 64 + std::countr_one(already_seen_[w]);
      note(samples[col]);
      select_equal(samples, sample_, count, col, equal_.data());
      std::ranges::transform(already_seen_, equal_, already_seen_.begin(), std::bit_or<>());
    }
  }
}

template <class T>
void ValueSurvey::find_special_values(const T* samples, Index count, const Word* skipped) {
  const auto note_first_of = [&](const ValueSet& wanted) {
    equal_.resize(words_for(count));
    wanted.select(samples, sample_, count, equal_.data());
    for (Index w = 0; w < std::ssize(equal_); ++w) {
      if (const Word found = equal_[w] & (skipped != nullptr ? ~skipped[w] : ~Word{0}); found != 0)
        return note(samples[w * 64 + std::countr_zero(found)]);
    }
  };
  if (!has_zero_ && most_ > 0) note_first_of(ValueSet({{0, 0}}));
  if (!negative_or_infinite_ && has_negative_or_infinite(samples, count))
    note_first_of(ValueSet({{-HUGE_VAL, 0, false, true}, {HUGE_VAL, HUGE_VAL}}));
}

void ValueSurvey::add(const ValueSurvey& other) {
  for (const Number& value : other.values_) note(value);
  has_zero_ |= other.has_zero_;
  has_unseen_rows_ |= other.has_unseen_rows_;
  if (other.negative_or_infinite_) note(*other.negative_or_infinite_);
}

std::string ValueSurvey::text_of(Number value) const {
  if (sample_ != Sample::f32) return cat(value.as<double>());
  std::array<char, 32> text{};
  const char* end = std::to_chars(text.data(), text.data() + text.size(), value.as<float>()).ptr;
  return cat(to_number({text.data(), static_cast<std::size_t>(end - text.data())}).value_or(0));
}

std::string ValueSurvey::list_values() const {
  std::vector<std::string> texts;
  texts.reserve(values_.size());
  for (const Number& value : values_) texts.push_back(text_of(value));
  return (is_full() || has_unseen_rows_ ? "such as " : "") + list(texts);
}

}  // namespace gridreach::detail
