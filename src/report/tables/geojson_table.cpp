// A table as GeoJSON. The standard allows only longitude and latitude. With no Gis to transform them, the map's own
// coordinates are written with the `crs` member of the first version, which GDAL still reads.
#include <algorithm>
#include <cmath>
#include "base/notify.hpp"
#include "formats/gis.hpp"
#include "formats/input.hpp"
#include "formats/vector/shape_text.hpp"
#include "report/json_writer.hpp"
#include "report/tables/table_file.hpp"

namespace gridreach::detail {
namespace {

double usual_longitude(double x) { return std::abs(x) <= 180 ? x : std::remainder(x, 360); }

// The standard cuts a line where it crosses the antimeridian.
std::vector<Polyline> cut_at_antimeridian(const std::vector<Polyline>& parts) {
  std::vector<Polyline> cut;
  for (const Polyline& part : parts) {
    cut.emplace_back();
    for (Point point : part) {
      point.x = usual_longitude(point.x);
      if (const Point last = cut.back().empty() ? point : cut.back().back(); std::abs(point.x - last.x) > 180) {
        const double edge = std::copysign(180, last.x), across = point.x + 2 * edge - last.x;
        const double y = across == 0 ? last.y : std::lerp(last.y, point.y, (edge - last.x) / across);
        cut.back().push_back({edge, y});
        cut.push_back({{-edge, y}});
      }
      cut.back().push_back(point);
    }
  }
  return cut;
}

class GeoJsonTable : public TableFile {
 public:
  GeoJsonTable(OutputFile& file, const Origin& origin) : file_(file), has_geometry_(origin.georeference) {
    pending_ = R"({"type":"FeatureCollection",)";
    if (origin.georeference) choose_system(*origin.georeference);
    pending_ += R"("features":[)";
  }

  void write(const Table& rows) override {
    constexpr Index rows_at_once = 1 << 14;
    for (Index first = 0; first < rows[0].numbers.rows(); first += rows_at_once) {
      std::vector<SimpleShape> shapes(std::min(rows_at_once, rows[0].numbers.rows() - first));
      for (Index i = 0; has_geometry_ && i < std::ssize(shapes); ++i) shapes[i] = shape_of_row(rows, first + i);
      if (!from_.empty()) move_to_degrees(shapes);
      for (Index i = 0; i < std::ssize(shapes); ++i) {
        append_feature(rows, first + i, std::move(shapes[i]));
        note_work(256);
        if (pending_.size() >= 1 << 18) file_.append(std::exchange(pending_, {}));
      }
    }
  }

  void finish() override { file_.append(pending_ + "\n]}\n"); }

 private:
  void choose_system(const Georeference& georeference) {
    const std::string system = system_of(georeference);
    if (!names_a_system(georeference)) {
      throw InputError(
          file_.name() +
          ": the map has no coordinate system, so a GIS would take its x and y for degrees; write the table as .csv");
    }
    is_in_degrees_ = georeference.unit == "degree";
    if (system == "EPSG:4326") return;
    if (system.empty() || find_gis() != nullptr) {
      require_gis(
          file_.name() + ": the map's coordinate system has no name that GeoJSON can hold, and turning it into degrees",
          "or write the table as .csv");
      from_ = system;
      is_in_degrees_ = true;
      return;
    }
    JsonWriter name;
    name.value(system.starts_with("EPSG:") ? "urn:ogc:def:crs:EPSG::" + system.substr(5) : system);
    pending_ += cat(R"("crs":{"type":"name","properties":{"name":)", std::move(name).take(), "}},");
  }

  static SimpleShape shape_of_row(const Table& table, Index row) {
    Point point;
    for (const Column& column : table) {
      if (column.name == "wkt") return parse_simple_shape(column.texts[row]).value_or(SimpleShape());
      if (column.name == "x" || column.name == "y")
        (column.name == "x" ? point.x : point.y) = column.numbers.values<double>()[row];
    }
    return {.parts = {{point}}};
  }

  void move_to_degrees(std::vector<SimpleShape>& shapes) const {
    const auto for_each_point = [&](const auto& visit) {
      for (SimpleShape& shape : shapes) {
        for (Polyline& part : shape.parts) std::ranges::for_each(part, visit);
      }
    };
    std::vector<Point> points;
    for_each_point([&](Point point) { points.push_back(point); });
    naming(Input("", file_.name()), [&] { require_gis("writing it").transform(points, from_, "EPSG:4326"); });
    auto next = points.begin();
    for_each_point([&](Point& point) {
      if (!std::isfinite(next->x + next->y)) {
        throw InputError(cat(file_.name(), ": the point ", point.x, ',', point.y,
                             " has no longitude and latitude; write the table as .gpkg or .csv"));
      }
      point = *next++;
    });
  }

  void write_geometry(JsonWriter& json, SimpleShape shape) const {
    if (shape.parts.empty()) return json.value(std::nullopt);
    if (is_in_degrees_) shape.parts = cut_at_antimeridian(shape.parts);
    const bool is_multi = shape.parts.size() > 1;
    json.object([&] {
      json.field("type", !shape.is_line ? "Point" : (is_multi ? "MultiLineString" : "LineString"));
      json.key("coordinates");
      if (!shape.is_line) return json.value(shape.parts[0][0]);
      is_multi ? json.value(shape.parts) : json.value(shape.parts[0]);
    });
  }

  void append_feature(const Table& table, Index row, SimpleShape shape) {
    JsonWriter json;
    const auto write_property = [&](const Column& column) {
      if (column.name == "wkt" && has_geometry_) return;
      if (!holds_numbers(column)) return json.field(column.name, column.texts[row]);
      with_number(column, row, [&](auto number) {
        json.field(column.name, std::isfinite(number) ? std::optional(number) : std::nullopt);
      });
    };
    json.object([&] {
      json.field("type", "Feature");
      json.key("properties").object([&] { std::ranges::for_each(table, write_property); });
      write_geometry(json.key("geometry"), std::move(shape));
    });
    pending_ += (std::exchange(has_rows_, true) ? ",\n" : "\n") + std::move(json).take();
  }

  OutputFile& file_;
  bool has_geometry_, is_in_degrees_ = false, has_rows_ = false;
  std::string from_;  // the system to transform from, if any
  std::string pending_;
};

}  // namespace

std::unique_ptr<TableFile> open_geojson_table(OutputFile& file, const Origin& origin) {
  return std::make_unique<GeoJsonTable>(file, origin);
}

}  // namespace gridreach::detail
