// A cell's value, or a bound on one.
#pragma once

#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>

namespace gridreach::detail {

/// Holds every double, and every signed or unsigned 64-bit integer, and compares them exactly. No built-in type can do
/// that on all processors: a double has 53 significant bits, and on some processors so does a long double.
class Number {
 public:
  __extension__ using Whole = __int128;

  template <std::integral Integer>
  Number(Integer value)  // NOLINT(google-explicit-constructor): it stands for any number
      : real_(static_cast<double>(value)), is_whole_(true), whole_(value) {}
  /// A fraction with more precision than a double is rounded.
  template <std::floating_point Real>
  Number(Real value)  // NOLINT(google-explicit-constructor)
      : real_(static_cast<double>(value)), is_whole_(is_whole(real_)) {
    if (is_whole_) whole_ = static_cast<Whole>(is_whole(value) ? value : static_cast<Real>(real_));
  }

  [[nodiscard]] bool is_nan() const { return std::isnan(real_); }
  /// The nearest T. For an integer type, the number must be within its range.
  template <class T>
  [[nodiscard]] T as() const {
    return is_whole_ && whole_ != 0 ? static_cast<T>(whole_) : static_cast<T>(real_);  // 0 keeps its sign
  }
  /// For a number outside the range of 64-bit integers, these return some integer that is also outside it. The number
  /// must not be NaN.
  [[nodiscard]] Whole floor() const { return is_whole_ ? whole_ : clamped(std::floor(real_)); }
  [[nodiscard]] Whole ceil() const { return is_whole_ ? whole_ : clamped(std::ceil(real_)); }

  // If `is_whole_` is false, the number is a fraction below 2^52 in magnitude, or lies beyond 2^64. No integer rounds
  // to it or across it, so comparing the doubles is exact.
  friend std::partial_ordering operator<=>(const Number& a, const Number& b) {
    if (a.is_whole_ && b.is_whole_) return a.whole_ <=> b.whole_;
    return a.real_ <=> b.real_;
  }
  friend bool operator==(const Number& a, const Number& b) { return std::is_eq(a <=> b); }

 private:
  template <class Real>
  static bool is_whole(Real value) {
    return std::abs(value) <= 0x1p64 && value == std::floor(value);
  }
  static Whole clamped(double whole) { return static_cast<Whole>(std::fmin(std::fmax(whole, -0x1p65), 0x1p65)); }

  double real_;
  bool is_whole_;
  Whole whole_ = 0;
};

}  // namespace gridreach::detail
