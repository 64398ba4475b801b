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
  ValueSet voids{};  ///< beside NaN, no-data and transparent cells
  std::string words{};
  /// `numbers`: no option says what they mean. `open_values`: only `open` is given. `settled`: nothing is left to
  /// doubt.
  enum class Basis : std::uint8_t { numbers, brightness, open_values, user, settled } basis = Basis::numbers;
  Values values = Values::open;

  /// The rule for the user's `open` and `values`.
  static CellRule choose(const RasterInfo& info, const LoadOptions& options);
  /// For a second reading of numbers that turned out to be no mask: those above 0 are open, and may be costs.
  static CellRule positive(bool keeps_costs);
};

/// The costs or the classes of a map that is being read, if its rule has either. Threads may store different rows.
class CellNumbers {
 public:
  /// Throws InputError for classes in a type that holds none.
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

/// What is noted of the values while they are read.
struct Surveys {
  enum class Depth : std::uint8_t {
    nothing,
    for_masks,  ///< enough for the questions that ask only which cells are open
    for_all,
  };

  Surveys(Sample sample, Depth how_deep, NumbersIn of_source);

  void add(const Surveys& other);
  /// Were numbers that no option explains read as a mask, and must they be read again by CellRule::positive()?
  [[nodiscard]] bool needs_second_reading(const CellRule& rule) const;
  /// After the last row of the last reading. Drops the costs if the numbers are none.
  void conclude(const CellRule& rule, Map& map) const;

  Depth depth;
  NumbersIn source;
  ValueSurvey all, open;
  bool is_cut_short = false;  ///< some rows were left for the second reading
};

class Classifier {
 public:
  /// `masked` has more void cells, by the rows of the plane that is read into. It may be null.
  Classifier(Raster& raster, CellRule rule, Surveys surveys, const BitGrid* masked = nullptr);

  /// The raster's next rows.
  Terrain read(Index rows);

  /// The same, into a part of a plane of open cells. Returns the void cells of just these rows, if there are any.
  /// Stores the same rows in `numbers`. Stops early if the first rows show that a second reading is needed.
  BitGrid read(BitGrid& plane, Index first_row, Index rows, CellNumbers& numbers);

  [[nodiscard]] const Surveys& surveys() const { return surveys_; }

  /// After the last row of a file. Throws InputError if the user's rule cannot be what was meant. For a picture of two
  /// shades that the rule did not tell apart, returns the rule to read it by again.
  [[nodiscard]] std::optional<CellRule> review(const Input& input) const;

  /// After the last row: was this value seen, or were there too many values to tell?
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
