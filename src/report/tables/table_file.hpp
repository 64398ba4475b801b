// A table, written in batches of rows as CSV, GeoJSON or a GeoPackage. A row's geometry is its line in the column
// "wkt", or else its point in "x" and "y".
#pragma once

#include <functional>
#include <memory>
#include "base/grid.hpp"
#include "report/outputs.hpp"

namespace gridreach::detail {

class TableFile {
 public:
  virtual ~TableFile() = default;

  /// Call this at least once, and always with the same columns.
  virtual void write(const Table& rows) = 0;
  /// Call this before the outputs are committed.
  virtual void finish() = 0;
};

/// Throws unless the file's extension is that of a table that can be written. Call it before starting the work.
void require_table_format(const std::filesystem::path& file);
/// Returns whether the extension is .geojson or .gpkg.
bool is_vector_format(const std::filesystem::path& file);

/// The file is added to `outputs`. Open it after the other outputs.
std::unique_ptr<TableFile> open_table(Outputs& outputs, const std::filesystem::path& file, const Origin& origin);

/// Opens the table, writes the batches that `give` gives, and finishes it.
void write_table(Outputs& outputs, const std::filesystem::path& file, const Origin& origin,
                 const std::function<void(const TakeTable&)>& give);

/// Returns a note for each of these files that cannot hold the map's coordinate system.
std::vector<std::string> notes_on_systems(const Origin& origin, const std::vector<std::filesystem::path>& grids,
                                          const std::filesystem::path& table);

/// The formats. The origin must outlive the result.
std::unique_ptr<TableFile> open_csv_table(Outputs& outputs, OutputFile& file, const Origin& origin);
std::unique_ptr<TableFile> open_geojson_table(OutputFile& file, const Origin& origin);

inline bool holds_numbers(const Column& column) { return column.numbers.cols() == 1; }

template <class Visit>
void with_number(const Column& column, Index row, const Visit& visit) {
  with_numbers(column.numbers.type(), row_of(column.numbers, row), [&](const auto* number) { visit(*number); });
}

}  // namespace gridreach::detail
