// An input as the formats get it.
#pragma once

#include <string>
#include <vector>

#include "formats/text/text.hpp"
#include "gridreach/files.hpp"

namespace gridreach::detail {

/// Rasters and scenes refer to the source that they were read from.
struct Source {
  /// Both must outlive this.
  Source(const Input& of_input, const LoadOptions& with_options) : input(of_input), options(with_options) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const Input& input;
  const LoadOptions& options;
  /// The legend names characters and no values, so digits are characters too.
  bool drawn_by_legend = false;
  /// A picture's palette indices are wanted, and not its brightness, as for prices.
  bool wants_stored_numbers = false;
  /// The question asks only which cells are open, so a raster that is no mask can be refused at once.
  bool wants_a_mask = false;
  /// For a raster that must have a map's shape. That tells whether a table's first row and column are labels.
  std::optional<Pos> shape{};
  /// Set by find_format(), for a format of text. There is at least one line.
  std::string text;
  std::vector<Line> lines;
};

/// For a format that has no numbers. Throws UsageError if an option for them is given.
void refuse_options_for_numbers(const Source& source);

}  // namespace gridreach::detail
