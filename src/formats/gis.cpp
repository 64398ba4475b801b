#include "formats/gis.hpp"
#include <algorithm>
#include <cmath>
#include "base/words.hpp"
#include "formats/raster/coordinate_system.hpp"
#include "formats/raster/tiff.hpp"
#include "map/second_map.hpp"

namespace gridreach::detail {
namespace {

const Gis* (*gis_finder)() = nullptr;

// A TIFF of one cell that has this coordinate system.
std::string tiff_with_system(const Georeference& georeference) {
  Origin origin;
  origin.georeference = georeference;
  OutputFile never_committed(std::filesystem::temp_directory_path() / "gridreach-system.tif");
  const auto writer = write_tiff(never_committed, {1, 1, Grid::Type::int32, origin, {}, [](const SidecarList&) {}});
  const std::int32_t cell = 0;
  writer->write(&cell, nullptr);
  writer->finish();
  return never_committed.read_back(0, never_committed.size());
}

bool agree_by_proj(const Georeference& other, const Georeference& world, Pos shape) {
  const Gis* gis = find_gis();
  if (gis == nullptr || !names_a_system(other) || !names_a_system(world)) return false;
  const std::vector corners{world.centre(Pos{}), world.centre(Pos{0, shape.col}), world.centre(shape)};
  std::vector<Point> moved = corners;
  gis->transform(moved, system_of(other), system_of(world));
  const double near = std::min(world.cell_width(), world.cell_height()) / 20;
  return std::ranges::equal(corners, moved, [&](Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y) <= near; });
}

}  // namespace

void use_gis(const Gis* (*find)()) {
  gis_finder = find;
  systems_agree = agree_by_proj;
}
const Gis* find_gis() { return gis_finder != nullptr ? gis_finder() : nullptr; }

const Gis& require_gis(const std::string& work, std::string_view otherwise) {
  if (const Gis* gis = find_gis()) return *gis;
  throw InputError(cat(work,
                       " needs the gis extra of the Python package; run \"pip install 'gridreach[gis]'\" and use ",
                       "the gridreach that pip installs", otherwise.empty() ? "" : ", ", otherwise));
}

bool names_a_system(const Georeference& georeference) {
  constexpr std::uint16_t model_key = 1024;
  return georeference.short_key(model_key) || georeference.epsg_code() || !georeference.well_known_text().empty();
}

std::string well_known_text_of(const Gis& gis, const Georeference& georeference) {
  if (is_well_known_text(georeference.esri_text)) return georeference.esri_text;
  if (georeference.esri_text.empty()) return gis.system_of_raster({{"map.tif", tiff_with_system(georeference)}});
  return gis.system_of_raster({{"map.asc", "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n0\n"},
                               {"map.prj", georeference.esri_text + '\n'}});
}

std::string system_of(const Georeference& georeference) {
  if (const std::optional<int> code = georeference.epsg_code()) return cat("EPSG:", *code);
  if (std::string text = georeference.well_known_text(); is_well_known_text(text)) {
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return text;
  }
  const Gis* gis = names_a_system(georeference) ? find_gis() : nullptr;
  return gis != nullptr ? well_known_text_of(*gis, georeference) : "";
}

}  // namespace gridreach::detail
