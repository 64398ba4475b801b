// A disc is a stack of horizontal bars. Each output row ORs in the input rows around it, nearest first, and dilates the
// accumulated row horizontally after each one. So every input row ends up dilated by the width of its own bar (as in
// Horner's rule).
#include "base/dilate.hpp"

#include <cmath>
#include <vector>

#include "base/notify.hpp"

namespace gridreach::detail {
namespace {

// Sets every bit within `reach` of a set bit, using shifts that double in length.
void widen(std::vector<Word>& row, std::vector<Word>& scratch, Index reach) {
  const Index words = std::ssize(row);
  const auto word = [&](Index w) { return w >= 0 && w < words ? row[w] : 0; };
  for (Index done = 0; done < reach;) {
    const Index shift = std::min(done + 1, reach - done);
    const Index whole = shift / 64;
    const Index bits = shift % 64;
    for (Index w = 0; w < words; ++w) {
      scratch[w] = row[w] | word(w - whole) << bits | word(w - whole - 1) >> 1 >> (63 - bits) |
                   word(w + whole) >> bits | word(w + whole + 1) << 1 << (63 - bits);
    }
    row.swap(scratch);
    done += shift;
  }
}

}  // namespace

BitGrid dilate(const BitGrid& cells, double radius, double width, double height) {
  radius *= 1 + 1e-9;  // a radius of 0.15 is three cells of 0.05, although 0.15 / 0.05 is just under 3
  std::vector<Index> half_bar;
  for (Index down = 0; down < cells.rows() && static_cast<double>(down) * height <= radius; ++down) {
    const double rise = static_cast<double>(down) * height;
    const double across = std::sqrt((radius - rise) * (radius + rise)) / width;
    half_bar.push_back(static_cast<Index>(std::min(across, static_cast<double>(cells.cols()))));
  }
  half_bar.push_back(0);

  BitGrid grown(cells.rows(), cells.cols(), false);
  std::vector<Word> row(cells.words()), scratch(cells.words());
  for (Index r = 0; r < cells.rows() && !row.empty(); ++r) {
    progress("inflating walls", static_cast<double>(r), static_cast<double>(cells.rows()));
    std::ranges::fill(row, 0);
    for (Index down = 0; down + 1 < std::ssize(half_bar); ++down) {
      for (const Index other : {r - down, r + down}) {
        for (Index w = 0; other >= 0 && other < cells.rows() && w < cells.words(); ++w) row[w] |= cells.row(other)[w];
      }
      widen(row, scratch, half_bar[down] - half_bar[down + 1]);
    }
    row.back() &= last_word_mask(cells.cols());
    std::ranges::copy(row, grown.row(r));
  }
  return grown;
}

}  // namespace gridreach::detail
