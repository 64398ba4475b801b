// A table as CSV, with the sidecar files that tell GDAL its types and its coordinate system.
#include <cmath>
#include "base/notify.hpp"
#include "formats/gis.hpp"
#include "formats/text/text.hpp"
#include "report/tables/table_file.hpp"

namespace gridreach::detail {
namespace {

// Text that does not start with a letter gets a leading apostrophe, so that a spreadsheet does not read it as a
// formula, a number or a date.
std::string csv_text(std::string_view text) {
  if (text.empty()) return "";
  const bool starts_with_letter = (text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z';
  std::string field = starts_with_letter ? "\"" : "\"'";
  for (const char c : printable(text)) field += c == '"' ? "\"\"" : std::string(1, c);
  return field + '"';
}

// The column's type name for GDAL's CSV driver.
const char* type_in_csvt(const Column& column) {
  if (column.name == "x") return "CoordX";
  if (column.name == "y") return "CoordY";
  if (column.name == "wkt") return "WKT";
  if (!holds_numbers(column)) return "String";
  return column.numbers.type() == Grid::Type::float64 ? "Real" : "Integer64";
}

class CsvTable : public TableFile {
 public:
  CsvTable(Outputs& outputs, OutputFile& file, const Origin& origin) : outputs_(outputs), file_(file), origin_(origin) {
    const Georeference georeference = origin.georeference.value_or(Georeference());
    std::string system = system_of(georeference);
    if (system.empty()) system = georeference.esri_text;
    Sidecar prj = prj_file(file.name(), georeference, system.empty() ? "" : system + '\n');
    if (!origin.georeference) prj.is_right = [](const std::string&) { return true; };  // the table has no points
    outputs.set_sidecars({prj});
  }

  void write(const Table& rows) override {
    if (!std::exchange(has_begun_, true)) begin(rows);
    for (Index row = 0; row < rows[0].numbers.rows(); ++row) {
      append_line(rows, row);
      note_work(256);
      if (pending_.size() >= 1 << 18) CsvTable::finish();
    }
  }

  void finish() override { file_.append(std::exchange(pending_, {})); }

 private:
  // GDAL learns from a .csvt which columns are coordinates.
  void begin(const Table& table) {
    std::string types;
    for (const Column& column : table) {
      const char end = &column == &table.back() ? '\n' : ',';
      pending_ += column.name + end;
      types += cat(type_in_csvt(column), end);
    }
    outputs_.set_sidecars({csvt_file(file_.name(), origin_.georeference ? types : "")});
  }

  void append_line(const Table& table, Index row) {
    for (const Column& column : table) {
      if (holds_numbers(column)) {
        with_number(column, row, [&](auto number) {
          if (!std::isnan(number)) append(pending_, number);
        });
      } else {
        pending_ += csv_text(column.texts[row]);
      }
      pending_ += &column == &table.back() ? '\n' : ',';
    }
  }

  Outputs& outputs_;
  OutputFile& file_;
  const Origin& origin_;
  bool has_begun_ = false;
  std::string pending_;
};

}  // namespace

std::unique_ptr<TableFile> open_csv_table(Outputs& outputs, OutputFile& file, const Origin& origin) {
  return std::make_unique<CsvTable>(outputs, file, origin);
}

}  // namespace gridreach::detail
