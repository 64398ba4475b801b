// Decides which of a raster's values are open, a wall or void, and turns its rows into bits.
#pragma once

#include <string>
#include <vector>

#include "formats/input.hpp"
#include "formats/raster/plain_numbers.hpp"
#include "formats/raster/value_set.hpp"
#include "gridreach/files.hpp"
#include "map/cost_writer.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {

struct CellRule {
  ValueSet open{};   ///< empty means every value but 0
  ValueSet voids{};  ///< in addition to NaN, no-data and transparent cells
  std::string words{};
  /// What the rule is based on. `numbers`: no option says what the numbers mean. `open_values`: only `open` is given.
  /// `settled`: the meaning is certain, and needs no check.
  enum class Basis : std::uint8_t { numbers, brightness, open_values, user, settled } basis = Basis::numbers;
  Values values = Values::open;

  /// The rule for the user's `open` and `values`.
  static CellRule choose(const RasterInfo& info, const LoadOptions& options);
  /// For a second pass over numbers that turned out not to be a mask. Values above 0 are open, and may be costs.
  static CellRule positive(bool keeps_costs);
};

/// The costs or the classes of a map that is being read, if its rule has either. Threads may store different rows.
class CellNumbers {
 public:
  /// Throws InputError if classes are requested and the sample type cannot hold them.
  CellNumbers(Values values, Index rows, Index cols, Sample sample);

  void store_row(Index row, const void* samples);
  void give_to(Terrain& terrain) &&;

 private:
  Sample sample_;
  std::optional<CostWriter> costs_;
  std::shared_ptr<ClassGrid> classes_;
};

/// Throws InputError for NumPy's longdouble.
ClassType class_type(Sample sample);

/// Statistics about the values, collected while they are read.
struct Surveys {
  enum class Depth : std::uint8_t {
    nothing,
    for_masks,  ///< enough for the questions that ask only which cells are open
    for_all,
  };

  Surveys(Sample sample, Depth how_deep, NumbersIn of_source);

  void add(const Surveys& other);
  /// Whether the numbers were read as a mask by default, but must be read again with CellRule::positive().
  [[nodiscard]] bool needs_second_reading(const CellRule& rule) const;
  /// Call this after the last row of the last pass. Drops the costs if the numbers turned out not to be costs.
  void conclude(const CellRule& rule, Map& map) const;

  Depth depth;
  NumbersIn source;
  ValueSurvey all, open;
  bool stopped_early = false;  ///< reading stopped before the last row
};

class Classifier {
 public:
  /// `masked` marks extra void cells. Its rows correspond to those of the destination plane. It may be null.
  Classifier(Raster& raster, CellRule rule, Surveys surveys, const BitGrid* masked = nullptr);

  /// The raster's next rows.
  Terrain read(Index rows);

  /// The same, into a part of a plane of open cells. Returns the void cells of just these rows, if there are any.
  /// Stores the same rows in `numbers`. Stops early if the first rows show that a second reading is needed.
  BitGrid read(BitGrid& plane, Index first_row, Index rows, CellNumbers& numbers);

  [[nodiscard]] const Surveys& surveys() const { return surveys_; }

  /// Call this after the last row of a file. Throws InputError if the user's rule is clearly a mistake. If a picture
  /// has two shades and the rule treated both alike, returns a better rule to read it again with.
  [[nodiscard]] std::optional<CellRule> review(const Input& input) const;

  /// After the last row: true if this value was seen, or if there were too many distinct values to know.
  [[nodiscard]] bool may_hold(Number value) const;

 private:
  bool find_voids(const RasterRow& row, Index row_of_plane, bool may_have_nan);
  void survey(const RasterRow& row, const Word* open, const Word* voids);
  [[nodiscard]] bool can_stop() const;

  Raster& raster_;
  const RasterInfo& info_;
  CellRule rule_;
  Surveys surveys_;
  const BitGrid* masked_;
  Index row_ = 0;
  bool any_open_ = false;
  std::vector<Word> voids_, scratch_;
};

}  // namespace gridreach::detail
