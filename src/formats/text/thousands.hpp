// Finds a comma or a point that may be a thousands separator.
#pragma once

#include "formats/text/text.hpp"

namespace gridreach::detail {

/// It sees each cell of a table, since other cells may show that the mark is a decimal one.
class ThousandsWatch {
 public:
  /// `after_comma` says that a comma parted it from the cell before.
  void see(const Line& line, std::string_view cell, bool after_comma) {
    if (cell.size() < 3) has_short_cell_ = true;
    if (cell.size() >= 3) look_at(line, cell, after_comma);
  }

  /// After the last cell. Throws InputError if one is ambiguous. Where semicolons part the cells, a point may be such
  /// a separator.
  void review(const Input& input, bool separated_by_semicolons) const;

 private:
  struct Suspect {
    const Line* line = nullptr;
    std::string_view text;
  };

  void look_at(const Line& line, std::string_view cell, bool after_comma);

  Suspect with_comma_, with_point_, cut_in_two_;
  bool has_decimal_comma_ = false, has_decimal_point_ = false, has_short_cell_ = false;
};

}  // namespace gridreach::detail
