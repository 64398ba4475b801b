// Stores the class of each cell of a map, in the number type of the source raster.
#pragma once

#include <cstdint>
#include <cstring>

#include "base/buffer.hpp"

namespace gridreach::detail {

/// The bit pattern of a class value. Two cells have the same class if their keys are equal.
using ClassKey = std::uint64_t;

struct ClassType {
  char kind = 'u';         ///< NumPy's: 'u', 'i' or 'f'
  std::uint8_t bytes = 1;  ///< 1, 2, 4 or 8

  /// For kinds 'u' and 'i'. Throws InputError if the value exceeds 2^63 - 1.
  [[nodiscard]] std::int64_t to_integer(ClassKey key) const {
    const int unused_bits = 64 - 8 * bytes;
    if (kind == 'i') return static_cast<std::int64_t>(key << unused_bits) >> unused_bits;
    if (key > INT64_MAX) refuse_in_table(key);
    return static_cast<std::int64_t>(key);
  }
  /// For kind 'f'.
  [[nodiscard]] double to_double(ClassKey key) const;

 private:
  [[noreturn]] static void refuse_in_table(ClassKey key);
};

/// Rows are stored without padding. The values of closed cells are meaningless. Threads may store different rows at
/// once.
class ClassGrid {
 public:
  /// A kernel may read this many bytes before the first row, and after the last.
  static constexpr Index slack = 512;

  /// For a caller that will store every row.
  ClassGrid(Index rows, Index cols, ClassType type);

  [[nodiscard]] ClassType type() const { return type_; }
  [[nodiscard]] Index row_bytes() const { return cols_ * type_.bytes; }
  [[nodiscard]] const std::byte* row(Index r) const { return numbers_.get() + slack + r * row_bytes(); }
  [[nodiscard]] ClassKey key(Pos at) const {
    ClassKey eight_bytes = 0;
    std::memcpy(&eight_bytes, row(at.row) + at.col * type_.bytes, sizeof eight_bytes);
    return eight_bytes & ~ClassKey{0} >> (64 - 8 * type_.bytes);
  }
  /// `numbers` are of the grid's type.
  void store_row(Index r, const void* numbers);

 private:
  Index cols_;
  ClassType type_;
  Buffer<std::byte> numbers_;
};

/// Throws UsageError if the map has classes, which this question would ignore.
void refuse_classes(const Map& map, const char* question);
[[noreturn]] void refuse_classes(const char* question);

}  // namespace gridreach::detail
