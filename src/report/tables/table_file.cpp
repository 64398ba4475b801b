#include "report/tables/table_file.hpp"
#include "base/notify.hpp"
#include "formats/gis.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

std::string extension_of(const std::filesystem::path& file) { return lower_case(file.extension().string()); }

const Gis& gis_for_package(const std::filesystem::path& file) {
  return require_gis(file.string() + ": writing a GeoPackage", "or write .geojson or .csv");
}

// GDAL builds the file elsewhere, and it is copied to the output when it is whole.
class GeoPackageTable : public TableFile {
 public:
  GeoPackageTable(OutputFile& file, const Origin& origin) : file_(file), name_("", file.name()) {
    const Gis& gis = gis_for_package(file.name());
    const auto system = origin.georeference ? std::optional(system_of(*origin.georeference)) : std::nullopt;
    package_ = naming(name_, [&] { return gis.begin_package(file.name(), system); });
  }

  void write(const Table& rows) override {
    naming(name_, [&] { package_->add(rows); });
    repeat_progress();
  }

  void finish() override {
    const Input built(naming(name_, [&] { return package_->finish(); }));
    for (std::uint64_t offset = 0; offset < built.size(); offset = file_.size())
      file_.append(built.bytes(offset, 1 << 20));
  }

 private:
  OutputFile& file_;
  Input name_;
  std::unique_ptr<GeoPackage> package_;
};

}  // namespace

bool is_vector_format(const std::filesystem::path& file) {
  return extension_of(file) == ".geojson" || extension_of(file) == ".gpkg";
}

void require_table_format(const std::filesystem::path& file) {
  if (extension_of(file) != ".csv" && !is_vector_format(file))
    throw UsageError(file.string() + ": the extension chooses a table's format; use .csv, .geojson or .gpkg");
  if (extension_of(file) == ".gpkg") gis_for_package(file);
}

std::unique_ptr<TableFile> open_table(Outputs& outputs, const std::filesystem::path& file, const Origin& origin) {
  if (outputs.is_open(file))
    throw UsageError(file.string() + ": this file is given for both the table and the grid; choose two names");
  OutputFile& output = outputs.open(file);
  if (extension_of(file) == ".gpkg") return std::make_unique<GeoPackageTable>(output, origin);
  return is_vector_format(file) ? open_geojson_table(output, origin) : open_csv_table(outputs, output, origin);
}

void write_table(Outputs& outputs, const std::filesystem::path& file, const Origin& origin,
                 const std::function<void(const TakeTable&)>& give) {
  const std::unique_ptr<TableFile> table = open_table(outputs, file, origin);
  give([&](const Table& rows) { table->write(rows); });
  table->finish();
}

std::vector<std::string> notes_on_systems(const Origin& origin, const std::vector<std::filesystem::path>& grids,
                                          const std::filesystem::path& table) {
  std::vector<std::string> notes;
  if (!origin.georeference || !names_a_system(*origin.georeference)) return notes;
  for (const std::filesystem::path& file : grids) {
    if (extension_of(file) == ".npy" || extension_of(file) == ".csv")
      notes.push_back(cat("the file ", file.string(), " has no position and no coordinate system; a .tif keeps both"));
  }
  if (extension_of(table) == ".csv" && system_of(*origin.georeference).empty()) {
    notes.push_back(cat("the file ", table.string(),
                        " has no coordinate system, since the map's has no EPSG code; give ",
                        "it the map's system in your GIS"));
  }
  return notes;
}

}  // namespace gridreach::detail
