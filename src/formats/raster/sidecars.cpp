#include "formats/raster/sidecars.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "base/words.hpp"
#include "formats/raster/coordinate_system.hpp"
#include "formats/raster/no_data.hpp"
#include "formats/raster/tiff.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

using GeoTransform = std::array<double, 6>;

// Reads six numbers separated by white space. Each comma is first replaced by `comma`: it is a decimal mark in a world
// file, and a separator in .aux.xml.
GeoTransform six_numbers(const Input& file, std::string text, char comma) {
  std::ranges::replace(text, ',', comma);
  std::ranges::replace(text, '\n', ' ');
  const std::vector<std::string_view> words = split_words(text);
  GeoTransform numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::optional<double> number = i < words.size() ? to_number(words[i]) : std::nullopt;
    if (!number)
      file.fail(cat("a geotransform needs six numbers, and number ", i + 1,
                    i < words.size() ? " is " + in_quotes(words[i]) : " is missing"));
    numbers[i] = *number;
  }
  return numbers;
}

class RasterWithSidecars : public Raster {
 public:
  RasterWithSidecars(std::unique_ptr<Raster> raster, const Source& source, Sidecars kinds)
      : raster_(std::move(raster)),
        band_(std::max(source.options.band, 1)),
        header_takes_priority_(kinds != Sidecars::all) {
    info_ = raster_->info();
    const Input& input = source.input;
    const std::string extension = input.extension();
    if (!header_takes_priority_ && !info_.georeference && extension.size() > 2) {
      const Texts endings{cat('.', extension[1], extension.back(), 'w'), extension + 'w', ".wld"};
      with_first_of(input, input.path().stem().string(), endings, [&](Input file) { read_world_file(file); });
    }
    with_first_of(input, input.path().filename().string(), {".aux.xml"}, [&](Input file) { read_aux(file); });
    if (info_.has_own_mask) return;
    with_first_of(input, input.path().filename().string(), {".msk"}, [&](Input file) { open_mask(std::move(file)); });
  }

  RasterRow next_row() override {
    RasterRow row = raster_->next_row();
    if (!mask_) return row;
    const auto* kept = static_cast<const std::uint8_t*>(mask_->next_row().samples);
    if (row.opaque == nullptr) return {row.samples, kept};
    opaque_.resize(info_.cols);
    for (Index col = 0; col < info_.cols; ++col) opaque_[col] = kept[col] != 0 ? row.opaque[col] : 0;
    return {row.samples, opaque_.data()};
  }

 private:
  using Texts = std::vector<std::string>;

  static void with_first_of(const Input& input, const std::string& start, const Texts& endings,
                            const std::function<void(Input)>& read) {
    for (const std::string& ending : endings) {
      const std::optional<std::string> name = input.find_beside(start, ending);
      if (!name) continue;
      try {
        read(input.open_beside(*name));
      } catch (const InputError& error) {
        input.fail(cat("the file ", *name, " beside it cannot be used, so repair or delete it: ", error.what()));
      }
      return;
    }
  }

  void set_transform(const Input& file, const GeoTransform& transform) {
    Georeference georeference = info_.georeference.value_or(info_.system_if_georeferenced);
    georeference.transform = transform;
    if (!georeference.usable()) file.fail("its cells have no size");
    info_.georeference = std::move(georeference);
  }

  // A world file has the x and y steps along a row, the x and y steps down a column, and the centre of the first cell.
  void read_world_file(const Input& file) {
    const GeoTransform n = six_numbers(file, read_text(file), '.');
    set_transform(file, {n[4] - (n[0] + n[2]) / 2, n[0], n[2], n[5] - (n[1] + n[3]) / 2, n[1], n[3]});
  }

  void read_aux(const Input& file) {
    const std::string text = read_text(file);
    pugi::xml_document document;
    if (const auto result = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !result) {
      file.fail(cat("this XML is damaged or cut short (", result.description(), ')'));
    }
    const pugi::xml_node dataset = document.child("PAMDataset");
    const pugi::xml_node band = dataset.find_child_by_attribute("PAMRasterBand", "band", cat(band_).c_str());
    info_.scale = to_number(trim(band.child_value("Scale"))).value_or(info_.scale);
    info_.offset = to_number(trim(band.child_value("Offset"))).value_or(info_.offset);
    info_.has_colour_table |= !band.child("ColorTable").empty();
    if (header_takes_priority_) return;
    if (const auto no_data = parse_no_data(file, band.child_value("NoDataValue"))) take_no_data(file, *no_data);
    const char* of_arcgis = document.select_node("//GeodataXform/SpatialReference/WKT").node().child_value();
    take_system(file, std::string(trim(dataset.child("SRS") ? dataset.child_value("SRS") : of_arcgis)));
    if (text.find("NODATA_VALUES") != std::string::npos) refuse_mask_of_bands(file, "NODATA_VALUES");
    const bool is_picture = info_.white || !info_.palette.empty();
    if (!is_picture && text.find(">Alpha<") != std::string::npos) refuse_mask_of_bands(file, "alpha band");
    if (dataset.child("GeoTransform")) set_transform(file, six_numbers(file, dataset.child_value("GeoTransform"), ' '));
  }

  void take_system(const Input& file, const std::string& system) {
    if (system.empty()) return;
    Georeference& georeference = info_.georeference ? *info_.georeference : info_.system_if_georeferenced;
    try {
      georeference = georeference_of(georeference.transform, system);
    } catch (const UsageError&) {
      file.fail("its coordinate system is neither well-known text nor a known EPSG code");
    }
  }

  void take_no_data(const Input& file, Number value) {
    raster_->fill_gaps_with(value);
    if (info_.samples_are == Samples::as_stored || info_.samples_are == Samples::inverted) {
      info_.no_data = info_.samples_are == Samples::inverted ? Number(1 - value.as<double>()) : value;
    } else {
      file.fail(
          "it has a NoData value, and the picture is read by its brightness or colours; make those cells transparent, "
          "or convert it to GeoTIFF");
    }
  }

  void open_mask(Input file) {
    mask_file_.emplace(std::move(file));
    std::unique_ptr<Raster> mask = read_tiff_mask(*mask_file_, band_);
    if (mask->info().rows != info_.rows || mask->info().cols != info_.cols || mask->info().sample != Sample::u8) {
      mask_file_->fail(cat("a mask must be ", info_.rows, " x ", info_.cols, " bytes, like its raster"));
    }
    info_.bytes_held += mask->info().bytes_held;
    mask_ = std::move(mask);
  }

  std::unique_ptr<Raster> raster_;
  int band_;
  bool header_takes_priority_;
  std::optional<Input> mask_file_;
  std::unique_ptr<Raster> mask_;
  std::vector<std::uint8_t> opaque_;
};

}  // namespace

std::unique_ptr<Raster> with_sidecars(std::unique_ptr<Raster> raster, const Source& source, Sidecars kinds) {
  if (kinds == Sidecars::none || source.input.path().empty() || raster->info().volume) return raster;
  return std::make_unique<RasterWithSidecars>(std::move(raster), source, kinds);
}

}  // namespace gridreach::detail
