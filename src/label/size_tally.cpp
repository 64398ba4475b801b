#include "label/size_tally.hpp"

#include <algorithm>
#include <functional>

#include "base/words.hpp"

namespace gridreach::detail {

SizeTally::SizeTally(Index top) : top_(checked_top(top)) {}

void SizeTally::add(Index size) {
  ++sums_.count;
  sums_.open_cells += size;
  sums_.sum_squares += static_cast<UInt128>(size) * static_cast<UInt128>(size);
  keep_if_large(size);
}

void SizeTally::add(const RegionFigures& others) {
  sums_.count += others.count;
  sums_.open_cells += others.open_cells;
  sums_.sum_squares += others.sum_squares;
  for (const Index size : others.largest_sizes) keep_if_large(size);
}

void SizeTally::keep_if_large(Index size) {
  std::vector<Index>& heap = sums_.largest_sizes;
  if (std::ssize(heap) == top_) {
    if (top_ == 0 || size <= heap.front()) return;
    std::ranges::pop_heap(heap, std::greater<>());
    heap.pop_back();
  }
  heap.push_back(size);
  std::ranges::push_heap(heap, std::greater<>());
}

RegionFigures SizeTally::figures() const {
  RegionFigures sorted = sums_;
  std::ranges::sort(sorted.largest_sizes, std::greater<>());
  return sorted;
}

RegionFigures tally(const std::vector<Index>& sizes, Index top) {
  SizeTally all(top);
  for (std::size_t label = 1; label < sizes.size(); ++label) all.add(sizes[label]);
  return all.figures();
}

}  // namespace gridreach::detail
