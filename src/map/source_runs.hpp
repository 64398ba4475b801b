// Numbered sources, run-length encoded along rows, so that a patch of millions of cells takes little memory.
#pragma once

#include <cstdint>
#include <vector>

#include "gridreach/map.hpp"

namespace gridreach::detail {

struct SourceRun {
  Pos first;
  std::int32_t number = 1;  ///< of its first cell
  std::int16_t length = 1;
  std::int16_t rise = 0;  ///< the increase in the number from one cell to the next: 0 or 1

  [[nodiscard]] Pos cell(int i) const { return {first.row, first.col + i}; }
  [[nodiscard]] std::int64_t number_of(int i) const { return number + std::int64_t{i} * rise; }
};

struct SourceRuns {
  std::vector<SourceRun> runs{};

  void add(Pos at, std::int32_t number);
  /// Calls `visit` with each cell and its number, in the order that they were added.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const SourceRun& run : runs) {
      for (int i = 0; i < run.length; ++i) visit(run.cell(i), static_cast<std::int32_t>(run.number_of(i)));
    }
  }

  [[nodiscard]] Index count() const;
  /// 0 if there is no source.
  [[nodiscard]] std::int32_t greatest_number() const;
  [[nodiscard]] bool has_one_number() const;
  /// Returns the same sources, sorted by ascending number.
  [[nodiscard]] SourceRuns in_order_of_number() const;
  /// Returns the sources that have this number, in scan order and without duplicates.
  [[nodiscard]] SourceRuns numbered(std::int32_t number) const;
  /// The sources must be in scan order, without duplicates.
  [[nodiscard]] bool contains(Pos at) const;
};

}  // namespace gridreach::detail
