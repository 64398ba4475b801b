// The four steps of labelling for a driver in another language, whose pieces may be on other machines. Each chunk is a
// Map without pipes or marks, and is labelled anew for each step, so that only its bits have to be kept.
#pragma once

#include <optional>
#include <vector>

#include "label/region_table.hpp"
#include "label/size_tally.hpp"
#include "label/wall_ranking.hpp"

namespace gridreach::detail {

class Chunk {
 public:
  /// Throws UsageError if the map has no cell, or 2^31 or more. Only walls that are open in `allowed` may break.
  Chunk(const Map& map, Neighbourhood neighbourhood, const std::optional<Map>& allowed = {});

  [[nodiscard]] BorderSummary summarise(Sides seams) const { return detail::summarise(finished_.piece, seams); }
  /// The same for a table, where the chunk's first cell is at `corner`.
  [[nodiscard]] BorderSummary summarise(Sides seams, Pos corner, const TableShape& shape) const;
  /// Everything below needs this first, and the walls need an outcome with a halo.
  void finish(Pos corner, MergeOutcome outcome);

  /// `cells` are those of the whole map, which decide the type.
  [[nodiscard]] Grid labels(Index cells) const;
  [[nodiscard]] Grid scores(Score score, Index cells) const;
  [[nodiscard]] WallRanking rank(Index count, Score score) const;
  /// The regions whose first cell is here, by ascending label.
  [[nodiscard]] std::vector<Region> own_regions() const;
  /// Their rows of the table. The outcome must have measures.
  [[nodiscard]] Table own_rows(const TableShape& shape) const;
  [[nodiscard]] const Map& map() const { return ground_.moves().map(); }
  [[nodiscard]] Index walls() const;
  /// 0 unless `allowed` was given.
  [[nodiscard]] Index allowed_walls() const;
  [[nodiscard]] Index data_cells() const;

 private:
  Ground ground_;
  FinishedPiece finished_;
  WallLinks no_links_;
};

}  // namespace gridreach::detail
