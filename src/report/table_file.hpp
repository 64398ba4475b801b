// A table, written in batches of rows as CSV or as GeoJSON points.
#pragma once

#include "report/outputs.hpp"

namespace gridreach::detail {

/// Throws UsageError if the file's extension is not .csv or .geojson. Call it before starting the work.
void require_table_format(const std::filesystem::path& file);

class TableFile {
 public:
  /// The file is added to `outputs`. Open it after the other outputs.
  TableFile(Outputs& outputs, const std::filesystem::path& file, const Origin& origin);

  /// Call this at least once, and always with the same columns.
  void write(const Table& rows);
  /// Call this before the outputs are committed.
  void finish();

 private:
  void begin_csv(const Table& table);
  void write_csv_system() const;
  void begin_geojson();
  void append_line(const Table& table, Index row);
  void append_feature(const Table& table, Index row);

  Outputs& outputs_;
  std::filesystem::path path_;
  const Origin& origin_;
  OutputFile& file_;
  bool is_geojson_, has_begun_ = false;
  Index rows_written_ = 0;
  std::string pending_;
};

}  // namespace gridreach::detail
