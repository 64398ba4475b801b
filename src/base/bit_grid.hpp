// A grid with one bit per cell. Column c of a row is bit c % 64 of word c / 64; bits past the last column are always 0.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "base/buffer.hpp"
#include "gridreach/map.hpp"

namespace gridreach::detail {

using Word = std::uint64_t;

constexpr Index words_for(Index cols) { return (cols + 63) / 64; }

/// The bits of a row's last word that are cells.
constexpr Word last_word_mask(Index cols) { return ~Word{0} >> (-cols & 63); }

inline bool test_bit(const Word* row, Index col) { return ((row[col >> 6] >> (col & 63)) & 1) != 0; }

/// Calls `visit` with the index of each set bit, lowest first.
template <class Visit>
void for_each_bit(Word bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}
template <class Visit>
void for_each_bit(const Word* row, Index words, const Visit& visit) {
  for (Index w = 0; w < words; ++w) for_each_bit(row[w], [&](int bit) { visit(w * 64 + bit); });
}

class BitGrid {
 public:
  /// A null grid, which converts to false.
  BitGrid() = default;
  BitGrid(Index rows, Index cols, bool fill) : BitGrid(uninitialised(rows, cols)) {
    std::ranges::fill(all(), fill ? ~Word{0} : 0);
    for (Index r = 0; fill && words_ > 0 && r < rows; ++r) row(r)[words_ - 1] = last_word_mask(cols);
  }
  /// For a caller that will write every word.
  static BitGrid uninitialised(Index rows, Index cols) {
    BitGrid grid;
    grid.rows_ = rows;
    grid.cols_ = cols;
    grid.words_ = words_for(cols);
    grid.bits_ = make_buffer<Word>(rows * grid.words_);
    return grid;
  }
  BitGrid(const BitGrid& other) : BitGrid(other ? uninitialised(other.rows_, other.cols_) : BitGrid()) {
    std::ranges::copy(other.all(), bits_.get());
  }
  BitGrid& operator=(const BitGrid& other) { return *this = BitGrid(other); }
  BitGrid(BitGrid&&) = default;
  BitGrid& operator=(BitGrid&&) = default;
  ~BitGrid() = default;

  explicit operator bool() const { return bits_ != nullptr; }
  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  /// The number of words per row.
  [[nodiscard]] Index words() const { return words_; }
  [[nodiscard]] Word* row(Index r) { return bits_.get() + r * words_; }
  [[nodiscard]] const Word* row(Index r) const { return bits_.get() + r * words_; }
  [[nodiscard]] std::span<Word> all() { return {bits_.get(), static_cast<std::size_t>(rows_ * words_)}; }
  [[nodiscard]] std::span<const Word> all() const { return {bits_.get(), static_cast<std::size_t>(rows_ * words_)}; }

  [[nodiscard]] bool test(Pos at) const { return test_bit(row(at.row), at.col); }
  void set(Pos at, bool value = true) {
    Word& word = row(at.row)[at.col >> 6];
    word = (word & ~(Word{1} << (at.col & 63))) | (Word{value} << (at.col & 63));
  }

  /// Replaces each word by `combine(word, the same word of other)`.
  template <class Combine>
  void apply(const BitGrid& other, const Combine& combine) {
    std::ranges::transform(all(), other.all(), bits_.get(), combine);
  }
  void keep(const BitGrid& other) {
    apply(other, [](Word a, Word b) { return a & b; });
  }
  void add(const BitGrid& other) {
    apply(other, [](Word a, Word b) { return a | b; });
  }
  void remove(const BitGrid& other) {
    apply(other, [](Word a, Word b) { return a & ~b; });
  }

  /// Calls `visit` with the position of each set bit, in scan order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (Index r = 0; r < rows_; ++r) for_each_bit(row(r), words_, [&](Index col) { visit(Pos{r, col}); });
  }

 private:
  Index rows_ = 0;
  Index cols_ = 0;
  Index words_ = 0;
  Buffer<Word> bits_;
};

}  // namespace gridreach::detail
