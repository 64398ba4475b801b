#include "formats/foreign.hpp"

#include <array>

#include <algorithm>
#include <optional>
#include "base/words.hpp"
#include "formats/gis.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

using namespace std::string_view_literals;

struct Foreign {
  std::size_t offset;
  std::string_view signature, name, remedy;
  bool may_be_for_gdal = true;
};

constexpr std::string_view to_png = "convert it to PNG, as with 'magick FILE map.png'";
constexpr std::string_view to_tiff = "convert it to GeoTIFF, as with 'gdal_translate FILE map.tif'";
constexpr std::string_view to_tiff_or_points =
    "convert it: a raster with 'gdal_translate FILE map.tif', or points with 'ogr2ogr -t_srs CRS points.geojson FILE'";
constexpr std::string_view unpack = "unpack it first";

constexpr std::array<Foreign, 30> foreign_formats{{
    {0, "version https://git-lfs", "a Git LFS pointer", "fetch the real file with 'git lfs pull'", false},
    {0, "\xFF\xFE\0\0"sv, "UTF-32 text", "save it as UTF-8", false},
    {0, "\0\0\xFE\xFF"sv, "UTF-32 text", "save it as UTF-8", false},
    {0, "<VRTDataset", "a virtual raster", to_tiff},
    {0, "DSAA", "a Surfer grid", to_tiff},
    {0, "north:", "a GRASS ASCII grid", to_tiff},
    {0, "GRIB", "a GRIB file", to_tiff},
    {0, "\xFF\xD8\xFF", "a JPEG picture", to_png},
    {0, "GIF87a", "a GIF picture", to_png},
    {0, "GIF89a", "a GIF picture", to_png},
    {0, "RSRC", "a binary scene or resource of Godot", "save it as a .tscn", false},
    {0, "RSCC", "a binary scene or resource of Godot", "save it as a .tscn", false},
    {0, "8BPS", "a Photoshop picture", to_png, false},
    {0, "P7\n", "a PAM picture", to_png, false},
    {0, "%PDF", "a PDF document", "convert it to PNG, as with 'pdftoppm -png FILE map'", false},
    {8, "WEBPVP8", "a WebP picture", to_png},
    {4, "ftyp", "a HEIF or AVIF picture, or a video", to_png, false},
    {4, "jP  \r\n", "a JPEG 2000 picture", to_tiff},
    {0, "\x89HDF", "an HDF5 or netCDF file", to_tiff},
    {0, "CDF\x01", "a netCDF file", to_tiff},
    {0, "CDF\x02", "a netCDF file", to_tiff},
    {0, "EHFA_HEADER", "an Erdas Imagine raster", to_tiff},
    {0, "SQLite format 3", "a GeoPackage or another SQLite database", to_tiff_or_points},
    {0, "\0\0\x27\x0A"sv, "a shapefile", "make a raster of it with gdal_rasterize"},
    {0, "PK\x03\x04", "a zip archive, as .xlsx, .ods and .npz files are",
     "unzip it, or save a sheet as CSV or an array with numpy.save"},
    {0, "\xD0\xCF\x11\xE0", "an old Excel or Office file", "save the sheet as CSV", false},
    {0, "\x1F\x8B", "a gzip file", "unpack it first, as with gunzip", false},
    {0, "\x28\xB5\x2F\xFD", "a zstd file", unpack, false},
    {0,
     "\xFD"
     "7zXZ",
     "an xz file", unpack, false},
    {0, "7z\xBC\xAF", "a 7-Zip archive", unpack, false},
}};

// These formats have no signature, or are text that would pass for a map.
bool has_name_of_gdal_format(const Input& input) {
  constexpr std::array extensions{".adf", ".bil", ".bip", ".bsq",  ".dem", ".dt0", ".dt1", ".dt2",
                                  ".dxf", ".ers", ".fgb", ".flt",  ".gml", ".gpx", ".gri", ".hgt",
                                  ".kml", ".mif", ".rst", ".sdat", ".tab", ".vrt", ".xyz"};
  const std::string extension = input.extension();
  if (extension == ".tab") return lower_case(input.bytes(0, 6)) == "!table";  // or else it is a table with tabs
  if (extension == ".grd") return input.find_beside(input.path().stem().string(), ".gri").has_value();
  const bool may_be_raw =
      extension.empty() || extension == ".dat" || extension == ".img" || extension == ".raw" || extension == ".bin";
  return std::ranges::count(extensions, extension) > 0 ||
         (may_be_raw && input.find_beside(input.path().stem().string(), ".hdr"));
}

std::optional<Foreign> foreign_format_of(const Input& input) {
  if (input.is_only_a_name()) return Foreign{0, "", "a folder, an address or a part of a file", to_tiff};
  const std::string start = input.bytes(0, 64);
  const auto has = [&](std::size_t offset, std::string_view bytes) {
    return offset <= start.size() && std::string_view(start).substr(offset).starts_with(bytes);
  };
  for (const Foreign& format : foreign_formats) {
    if (has(format.offset, format.signature)) return format;
  }
  if (has(0, "BM") && has(6, "\0\0\0\0"sv)) return Foreign{0, "", "a BMP picture", to_png};
  if (has_name_of_gdal_format(input)) return Foreign{0, "", "named like a file of a GIS", to_tiff_or_points};
  if (start.find("\0\0\0"sv) == std::string::npos) return std::nullopt;
  return Foreign{0, "", "a binary file of an unknown format", "convert it to .npy, PNG, TIFF or CSV"};
}

}  // namespace

void refuse_foreign_format(const Input& input) {
  if (const std::optional<Foreign> format = foreign_format_of(input))
    input.fail(cat("this is ", format->name, ", which is not read; ", format->remedy));
}

bool is_for_gdal(const Input& input) {
  const std::optional<Foreign> format = foreign_format_of(input);
  return format && format->may_be_for_gdal && (input.is_only_a_name() || !input.path().empty());
}

std::string name_for_gdal(const Input& input) {
  if (const std::optional<Foreign> format = foreign_format_of(input))
    require_gis(cat(input.name(), ": this is ", format->name, ", and reading it"), cat("or ", format->remedy));
  return input.is_only_a_name() ? input.name() : std::filesystem::absolute(input.path()).string();
}

}  // namespace gridreach::detail
