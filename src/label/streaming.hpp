// Runs the four steps of labelling on a map that does not fit in memory. The first pass labels each strip and keeps
// only its summary. After the merge, the second pass labels the same strips again, and finishes each.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "label/region_table.hpp"
#include "label/row_batches.hpp"
#include "label/size_tally.hpp"
#include "label/wall_ranking.hpp"
#include "map/mesh_size.hpp"

namespace gridreach::detail {

/// The output buffers for one row of a map without pipes or marks. No bit may be set in both `open` and `voids`.
struct RowBuffers {
  Word *open, *voids;
  std::byte* classes = nullptr;  ///< null if the map has none
  Word* allowed = nullptr;       ///< null if all walls may break
};
using NextRow = std::function<void(const RowBuffers&)>;
/// Implements NextRow for a row that is in memory. It does not fill `allowed`.
void copy_row(const Terrain& terrain, Index row, const RowBuffers& room);

/// An upper bound on the memory needed to label a map without pipes and to score its walls. O(cells / 64).
Index labelling_bytes(const Terrain& terrain, bool with_table);

class StreamedLabelling {
 public:
  struct Settings {
    Index rows, cols;  ///< neither is 0
    Neighbourhood neighbourhood;
    /// A strip ends at the row where its memory reaches this size. Thinner strips mean more seams, so once the
    /// summaries are larger than this, the strip size grows with them.
    Index strip_bytes;
    Index top;
    const char* stage;  ///< the name under which the first pass reports progress
    Wrap wrap = Wrap::none;
    std::optional<ClassType> classes{};
    bool has_allowed = false;
    std::optional<TableShape> table{};  ///< if one will be written
    /// With more than one, a second thread labels or writes while the first reads and scans. Two strips are then held.
    int threads = 1;
    std::optional<GroundArea> area{};  ///< as from true_areas()
  };
  /// The first pass.
  StreamedLabelling(const Settings& settings, const NextRow& next_row);

  [[nodiscard]] RegionFigures regions() const { return tally_.figures(); }
  [[nodiscard]] DataExtent data() const { return data_; }
  /// The memory of the summaries plus that of the largest strips.
  [[nodiscard]] Index peak_bytes() const {
    return summary_bytes_ + largest_strip_bytes_ * (settings_.threads > 1 ? 2 : 1);
  }

  /// Each of these runs a second pass, and needs the same rows again; it throws RowsChanged if they differ.
  /// Numbers have the map's cell_type() or score_type(). The output for a null callback is skipped.
  /// rank_walls() may call its `take` on another thread.
  void write_regions(const NextRow& next_row, const TakeRow& take, const TakeTable& take_table = {}) const;
  [[nodiscard]] BreachFigures rank_walls(const NextRow& next_row, Score score, const TakeRow& take) const;
  struct RowsChanged : std::exception {};

 private:
  class Strip;
  struct Cut {
    Index rows;
    Word checksum;
  };
  using FinishStrip = std::function<void(const FinishedPiece&, const Strip&, const std::function<void()>&)>;
  BorderSummary summarise_strip(Strip& strip, Index first);
  void for_each_strip(const NextRow& next_row, bool halos, int threads, const FinishStrip& finish) const;

  Settings settings_;
  std::vector<Cut> cuts_;
  std::optional<Merge> merge_;
  SizeTally tally_;
  DataExtent data_;
  Index allowed_walls_ = 0, summary_bytes_ = 0, largest_strip_bytes_ = 0;
};

}  // namespace gridreach::detail
