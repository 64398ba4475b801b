// The OGC GeoTIFF 1.1 tags that georeference a raster.
#include <algorithm>
#include <array>
#include <pugixml.hpp>

#include "base/words.hpp"
#include "formats/raster/coordinate_system.hpp"
#include "formats/raster/no_data.hpp"
#include "formats/raster/tiff_handle.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

constexpr std::uint32_t pixel_scale_tag = 33550, tie_point_tag = 33922, matrix_tag = 34264, keys_tag = 34735,
                        doubles_tag = 34736, text_tag = 34737, metadata_tag = 42112, no_data_tag = 42113;
constexpr std::uint16_t model_key = 1024, raster_key = 1025, angle_unit_key = 2054, projection_key = 3072,
                        citation_key = 3073, linear_unit_key = 3076, unit_size_key = 3077;
constexpr std::uint16_t geographic = 2, pixel_is_area = 1, pixel_is_point = 2, user_defined = 32767;

// How libtiff returns a tag's values depends on whether another library in the process has registered the tag.
template <class T>
std::vector<T> values_of(TIFF* tiff, std::uint32_t tag, TIFFDataType type) {
  const TIFFField* field = TIFFFindField(tiff, tag, TIFF_ANY);
  if (field == nullptr || TIFFFieldDataType(field) != type) return {};
  T* values = nullptr;
  std::uint32_t count = 0;
  if (TIFFFieldPassCount(field) == 0) {
    if (type != TIFF_ASCII || TIFFGetField(tiff, tag, &values) == 0) return {};
    while (values[count] != 0) ++count;
  } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
    TIFFGetField(tiff, tag, &count, &values);
  } else if (std::uint16_t short_count = 0; TIFFGetField(tiff, tag, &short_count, &values) != 0) {
    count = short_count;
  }
  return values == nullptr ? std::vector<T>() : std::vector<T>(values, values + count);
}

std::string text_of(TIFF* tiff, std::uint32_t tag) {
  const std::vector<char> text = values_of<char>(tiff, tag, TIFF_ASCII);
  return {text.begin(), std::ranges::find(text, '\0')};
}

int key_of(const Georeference& system, std::uint16_t id) { return system.short_key(id).value_or(0); }

// GeoTIFF 1.1 omits the unit if the coordinate system has an EPSG code.
Unit unit_of(const Georeference& system) {
  constexpr int radian = 9101, grad = 9105;
  if (key_of(system, model_key) == geographic) {
    const int unit = key_of(system, angle_unit_key);
    return {unit == radian || unit == grad ? "" : "degree"};
  }
  const int unit = key_of(system, linear_unit_key);
  constexpr std::array<std::pair<int, double>, 5> lengths{
      {{9001, 1}, {9002, international_foot}, {9003, survey_foot}, {9005, 0.3047972654}, {9036, 1000}}};
  for (const auto& [code, metres] : lengths) {
    if (unit == code) return unit_of_length(metres);
  }
  if (const std::string cited = system.well_known_text(); !cited.empty()) return unit_of_system(cited);
  if (unit == user_defined) return unit_of_length(system.double_key(unit_size_key).value_or(0));
  return unit == 0 ? unit_of_epsg_projection(key_of(system, projection_key)) : Unit();
}

void read_georeference(const TiffHandle& tiff, RasterInfo& info) {
  Georeference georeference{.geo_keys = values_of<std::uint16_t>(tiff, keys_tag, TIFF_SHORT),
                            .geo_doubles = values_of<double>(tiff, doubles_tag, TIFF_DOUBLE),
                            .geo_text = text_of(tiff, text_tag)};
  unit_of(georeference).give_to(georeference);
  const bool refers_to_centres = key_of(georeference, raster_key) == pixel_is_point;
  if (refers_to_centres) georeference.change_short_key(raster_key, pixel_is_area);  // we store cell corners
  info.system_if_georeferenced = georeference;

  const auto scale = values_of<double>(tiff, pixel_scale_tag, TIFF_DOUBLE);
  const auto tie = values_of<double>(tiff, tie_point_tag, TIFF_DOUBLE);
  const auto matrix = values_of<double>(tiff, matrix_tag, TIFF_DOUBLE);
  auto& t = georeference.transform;
  if (scale.size() >= 2 && tie.size() >= 6) {
    const double height = std::abs(scale[1]);  // as GDAL reads it
    t = {tie[3] - tie[0] * scale[0], scale[0], 0, tie[4] + tie[1] * height, 0, -height};
  } else if (matrix.size() == 16) {
    t = {matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]};
  } else {
    return;
  }
  if (refers_to_centres) {
    t[0] -= (t[1] + t[2]) / 2;
    t[3] -= (t[4] + t[5]) / 2;
  }
  if (georeference.usable()) info.georeference = georeference;
}

void read_metadata(const Input& input, const TiffHandle& tiff, int band, RasterInfo& info) {
  pugi::xml_document metadata;
  metadata.load_string(text_of(tiff, metadata_tag).c_str());
  for (const pugi::xml_node& item : metadata.document_element().children("Item")) {
    if (std::string_view(item.attribute("name").value()) == "NODATA_VALUES")
      refuse_mask_of_bands(input, "NODATA_VALUES");
    const std::string_view role = item.attribute("role").value();
    const std::optional<double> number = to_number(trim(item.child_value()));
    if (!number || item.attribute("sample").as_int(-1) != band) continue;
    if (role == "scale") info.scale = *number;
    if (role == "offset") info.offset = *number;
  }
}

}  // namespace

void read_geo_tags(const Input& input, const TiffHandle& tiff, int band, RasterInfo& info) {
  info.no_data = parse_no_data(input, text_of(tiff, no_data_tag));
  read_georeference(tiff, info);
  read_metadata(input, tiff, band, info);
}

void write_geo_tags(TiffHandle& tiff, const std::optional<Georeference>& georeference, double no_data) {
  static std::string name = "GeoTIFF";
  const auto describe = [](std::uint32_t tag, TIFFDataType type) {
    const unsigned char counted = type == TIFF_ASCII ? 0 : 1;
    return TIFFFieldInfo{tag, TIFF_VARIABLE, TIFF_VARIABLE, type, FIELD_CUSTOM, 1, counted, name.data()};
  };
  const std::array fields{describe(pixel_scale_tag, TIFF_DOUBLE), describe(tie_point_tag, TIFF_DOUBLE),
                          describe(matrix_tag, TIFF_DOUBLE),      describe(keys_tag, TIFF_SHORT),
                          describe(doubles_tag, TIFF_DOUBLE),     describe(text_tag, TIFF_ASCII),
                          describe(no_data_tag, TIFF_ASCII)};
  TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
  const auto put = [&](std::uint32_t tag, const auto& values) {
    if (!values.empty()) tiff.check(TIFFSetField(tiff, tag, static_cast<int>(values.size()), values.data()) != 0);
  };
  const auto put_text = [&](std::uint32_t tag, const std::string& text) {
    if (!text.empty()) tiff.check(TIFFSetField(tiff, tag, text.c_str()) != 0);
  };
  put_text(no_data_tag, cat(no_data));
  if (!georeference) return;

  const auto& t = georeference->transform;
  if (georeference->north_up()) {
    put(pixel_scale_tag, std::array{t[1], -t[5], 0.0});
    put(tie_point_tag, std::array{0.0, 0.0, 0.0, t[0], t[3], 0.0});
  } else {
    put(matrix_tag, std::array<double, 16>{t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], 0, 0, 0, 0, 0, 0, 0, 1});
  }
  if (!is_well_known_text(georeference->esri_text)) {
    put(keys_tag, georeference->geo_keys);
    put(doubles_tag, georeference->geo_doubles);
    put_text(text_tag, georeference->geo_text);
  } else {
    // If a coordinate system has no EPSG code, both ArcGIS and GDAL read it from this citation key.
    const std::string citation = cat(Georeference::esri_citation, georeference->esri_text, '|');
    put(keys_tag,
        std::array<std::uint16_t, 16>{1, 1, 0, 3, model_key, 0, 1, user_defined, raster_key, 0, 1, pixel_is_area,
                                      citation_key, text_tag, static_cast<std::uint16_t>(citation.size()), 0});
    put_text(text_tag, citation);
  }
}

}  // namespace gridreach::detail
