// Tables with one or more positions on each line: points, and the two ends of routes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/text/text.hpp"

namespace gridreach::detail {

/// Reads the columns `<role>row` and `<role>col` for each role, or `<role>x` and `<role>y` on a georeferenced map.
/// Other columns, and title lines above the header, are ignored. With no header, the table must have only a row and a
/// column for each role.
class PositionTable {
 public:
  /// All three must outlive this.
  PositionTable(const Input& input, std::span<const Line> lines, std::vector<std::string> roles);

  [[nodiscard]] bool has_header() const { return !columns_.empty(); }
  /// The number of fields in the first record.
  [[nodiscard]] Index width() const;
  [[nodiscard]] const std::vector<Line>& records() const { return records_; }
  /// One for each role. Throws InputError, which names the line, unless all are on the map.
  [[nodiscard]] std::vector<Pos> positions(const Line& record, const Map& map) const;

 private:
  enum class Units : std::uint8_t { cells, of_map, degrees };
  struct Axes {
    const char *first, *second;
    Units units;
  };
  bool take_header(std::size_t line, char separator, const Axes& axes);
  [[nodiscard]] std::string names_of_columns() const;

  const Input& input_;
  std::vector<std::string> roles_;
  std::vector<Line> records_;
  char separator_ = ',';
  std::vector<std::size_t> columns_;  // the indices of the two columns for each role
  std::size_t header_width_ = 0;
  Units units_ = Units::cells;
};

/// Parses a field as a row or column number. Throws InputError, which gives the field's line and column.
Index whole_field(const Input& input, const Line& line, std::string_view field);

/// Throws InputError, which names the line, if the position is off the map.
void require_on_map(const Input& input, const Line& line, const Map& map, Pos at);

}  // namespace gridreach::detail
