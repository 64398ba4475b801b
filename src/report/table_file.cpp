#include "report/table_file.hpp"

#include <algorithm>
#include <cmath>

#include "base/notify.hpp"
#include "formats/raster/side_files.hpp"
#include "formats/text/text.hpp"
#include "report/json_writer.hpp"

namespace gridreach::detail {
namespace {

bool has_extension(const std::filesystem::path& file, std::string_view extension) {
  return lower_case(file.extension().string()) == extension;
}

bool holds_numbers(const Column& column) { return column.numbers.cols() == 1; }

template <class Visit>
void with_number(const Column& column, Index row, const Visit& visit) {
  with_numbers(column.numbers.type(), row_of(column.numbers, row), [&](const auto* number) { visit(*number); });
}

// Text that does not start with a letter gets a leading apostrophe, so that a spreadsheet does not read it as a
// formula, a number or a date.
std::string csv_text(std::string_view text) {
  const bool starts_with_letter = !text.empty() && ((text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z');
  std::string field = starts_with_letter ? "\"" : "\"'";
  for (const char c : printable(text)) field += c == '"' ? "\"\"" : std::string(1, c);
  return field + '"';
}

// The column's type name for GDAL's CSV driver.
const char* type_in_csvt(const Column& column) {
  if (column.name == "x") return "CoordX";
  if (column.name == "y") return "CoordY";
  if (!holds_numbers(column)) return "String";
  return column.numbers.type() == Grid::Type::float64 ? "Real" : "Integer64";
}

// Returns the coordinate system on one line, as GDAL expects; empty if the map has neither an EPSG code nor WKT.
std::string system_name(const Georeference& georeference) {
  if (const std::optional<int> code = georeference.epsg_code()) return cat("EPSG:", *code);
  std::string text = georeference.esri_text;
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return text;
}

OutputFile& open_table_output(Outputs& outputs, const std::filesystem::path& file) {
  if (outputs.is_open(file))
    throw UsageError(file.string() + ": this file is given for both the table and the grid; choose two names");
  return outputs.open(file);
}

}  // namespace

void require_table_format(const std::filesystem::path& file) {
  if (!has_extension(file, ".csv") && !has_extension(file, ".geojson"))
    throw UsageError(file.string() + ": the extension chooses a table's format; use .csv or .geojson");
}

TableFile::TableFile(Outputs& outputs, const std::filesystem::path& file, const Origin& origin)
    : outputs_(outputs),
      path_(file),
      origin_(origin),
      file_(open_table_output(outputs, file)),
      is_geojson_(has_extension(file, ".geojson")) {
  if (is_geojson_) begin_geojson();
  if (!is_geojson_) write_csv_system();
}

void TableFile::write(const Table& rows) {
  if (!std::exchange(has_begun_, true) && !is_geojson_) begin_csv(rows);
  for (Index row = 0; row < rows[0].numbers.rows(); ++row, ++rows_written_) {
    is_geojson_ ? append_feature(rows, row) : append_line(rows, row);
    note_work(256);
    if (pending_.size() >= 1 << 18) file_.append(std::exchange(pending_, {}));
  }
}

void TableFile::finish() {
  if (is_geojson_) pending_ += "\n]}\n";
  file_.append(std::exchange(pending_, {}));
}

// GDAL learns from a .csvt which columns are coordinates.
void TableFile::begin_csv(const Table& table) {
  std::string types;
  for (const Column& column : table) {
    const char end = &column == &table.back() ? '\n' : ',';
    pending_ += column.name + end;
    types += cat(type_in_csvt(column), end);
  }
  outputs_.set_side_files({csvt_file(path_, origin_.georeference ? types : "")});
}

void TableFile::write_csv_system() const {
  const Georeference georeference = origin_.georeference.value_or(Georeference());
  const std::string system = system_name(georeference);
  SideFile prj = prj_file(path_, georeference, system.empty() ? "" : system + '\n');
  if (!origin_.georeference) prj.is_right = [](const std::string&) { return true; };  // the table has no points
  outputs_.set_side_files({prj});
  if (!system.empty() || georeference.geo_keys.empty()) return;
  warn(cat(path_.string(),
           ": the map's coordinate system has no EPSG code, so the table cannot name it; its x and y are the map's, so "
           "give it the map's system in your GIS"));
}

// The GeoJSON standard allows only longitude and latitude, but GDAL still reads the `crs` member of the first version.
void TableFile::begin_geojson() {
  pending_ = R"({"type":"FeatureCollection",)";
  const std::string system = system_name(origin_.georeference.value_or(Georeference()));
  if (origin_.georeference && system.empty()) {
    throw InputError(cat(path_.string(),
                         ": the map's coordinate system has no name that GeoJSON can hold, so a GIS would take its x "
                         "and y for degrees; write the table as .csv"));
  }
  if (!system.empty() && system != "EPSG:4326") {
    JsonWriter name;
    name.value(system.starts_with("EPSG:") ? "urn:ogc:def:crs:EPSG::" + system.substr(5) : system);
    pending_ += cat(R"("crs":{"type":"name","properties":{"name":)", std::move(name).take(), "}},");
  }
  pending_ += R"("features":[)";
}

void TableFile::append_line(const Table& table, Index row) {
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

void TableFile::append_feature(const Table& table, Index row) {
  JsonWriter json;
  std::vector<double> point;
  const auto write_property = [&](const Column& column) {
    if (!holds_numbers(column)) return json.field(column.name, column.texts[row]);
    with_number(column, row, [&](auto number) {
      json.field(column.name, std::isfinite(number) ? std::optional(number) : std::nullopt);
      if (column.name == "x" || column.name == "y") point.push_back(static_cast<double>(number));
    });
  };
  json.object([&] {
    json.field("type", "Feature");
    json.key("properties").object([&] { std::ranges::for_each(table, write_property); });
    if (point.empty()) return json.field("geometry", std::nullopt);
    json.key("geometry").object([&] {
      json.field("type", "Point");
      json.field("coordinates", point);
    });
  });
  pending_ += (rows_written_ > 0 ? ",\n" : "\n") + std::move(json).take();
}

}  // namespace gridreach::detail
