// Builds the table of regions, or some of its rows, from the regions' measures.
#pragma once

#include <optional>

#include "label/labelling.hpp"

namespace gridreach::detail {

/// What decides the columns of a map's table, and their types.
struct TableShape {
  Index cells = 0;  ///< of the whole map
  ClassType classes{};
  std::optional<Georeference> georeference{};

  [[nodiscard]] std::optional<GroundArea> ground_area() const {
    return georeference ? std::optional(GroundArea(*georeference)) : std::nullopt;
  }
};
/// `cells` is given where the map is a part of a larger one.
TableShape table_shape(const Map& map, std::optional<Index> cells = {});

class RegionTable {
 public:
  /// For a caller that will set every row. Threads may set different rows at once.
  RegionTable(const TableShape& shape, Index rows);

  /// Fills one table row, starting at `row`, for each region of the whole map that begins in the piece's rows [first,
  /// end).
  /// The outcome must have measures.
  void set_own(Index row, const Piece& piece, const MergeOutcome& outcome, const PieceMeasures& measures, Index first,
               Index end);
  [[nodiscard]] const Table& columns() const { return columns_; }

 private:
  template <class T>
  T* numbers_of(int column) {
    return static_cast<T*>(row_of(columns_[column].numbers, 0));
  }
  void set(Index row, Index label, const Measures& measures);
  void set_whole(int column, Index row, Index number);

  TableShape shape_;
  std::optional<GroundArea> area_;
  Table columns_;
};

/// How many rows RegionTable::set_own() sets.
Index own_regions(const Piece& piece, const MergeOutcome& outcome, Index first, Index end);

/// O(runs).
Table region_table(const Labelling& labelling);

}  // namespace gridreach::detail
