// Finds a comma or a point that may be a thousands separator.
#pragma once

#include "formats/text/text.hpp"

namespace gridreach::detail {

/// Pass it every cell of a table, because other cells may show that the comma or point is a decimal mark.
class ThousandsSeparatorCheck {
 public:
  /// `after_comma` is true if a comma separates this cell from the previous one.
  void see(const Line& line, std::string_view cell, bool after_comma) {
    if (cell.size() < 3) has_short_cell_ = true;
    if (cell.size() >= 3) look_at(line, cell, after_comma);
  }

  /// Call this after the last cell. Throws InputError if a cell is ambiguous. If semicolons separate the cells, a point
  /// may be a thousands separator.
  void review(const Input& input, bool separated_by_semicolons) const;

 private:
  struct Suspect {
    const Line* line = nullptr;
    std::string_view text;
  };

  void look_at(const Line& line, std::string_view cell, bool after_comma);

  Suspect with_comma_, with_point_, split_at_comma_;
  bool has_decimal_comma_ = false, has_decimal_point_ = false, has_short_cell_ = false;
};

}  // namespace gridreach::detail
