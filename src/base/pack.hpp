// Packs bytes and doubles into bits with SIMD. Each function writes words_for(count) whole words.
#pragma once

#include <cstdint>

#include "base/bit_grid.hpp"

namespace gridreach::detail {

/// Sets bit i where bytes[i] has any bit of `mask`.
void pack_any(const std::uint8_t* bytes, Index count, std::uint8_t mask, Word* bits);

/// The same for each of `rows` rows that lie `stride` bytes apart.
void pack_rows(const std::uint8_t* bytes, Index rows, Index count, Index stride, std::uint8_t mask, Word* bits);

/// Sets bit i where low <= bytes[i] <= high.
void pack_between(const std::uint8_t* bytes, Index count, std::uint8_t low, std::uint8_t high, Word* bits);

/// Sets bit i where a[i] and b[i], each `bytes` wide, have the same bits. It rounds `count` up to a multiple of 64, and
/// reads and compares that many.
void pack_equal(const void* a, const void* b, Index count, int bytes, Word* bits);

/// Is every byte either `a` or `b`?
bool only_two_bytes(const std::uint8_t* bytes, Index count, std::uint8_t a, std::uint8_t b);

/// An inclusive range of bit patterns.
struct BitPatterns {
  std::uint64_t low, high;
};

/// Sets bit i where numbers[i], which is `bytes` wide, has any bit set. Returns whether all such numbers are in the
/// range `expected`.
bool pack_non_zero(const void* numbers, Index count, int bytes, BitPatterns expected, Word* bits);

/// Converts the numbers to floats. Returns whether every non-negative number was converted exactly.
bool narrow_exactly(const double* numbers, Index count, float* floats);

/// These set bit i where low <= numbers[i] <= high, and where it is NaN.
void pack_between(const double* numbers, Index count, double low, double high, Word* bits);
void pack_nan(const double* numbers, Index count, Word* bits);

Index count_bits(const Word* bits, Index words);

}  // namespace gridreach::detail
