#include <algorithm>

#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/raster/pixels.hpp"
#include "formats/raster/tiff.hpp"
#include "formats/raster/tiff_band.hpp"
#include "formats/raster/tiff_handle.hpp"

namespace gridreach::detail {
namespace {

// Moves to the first full image, or to the first mask, past any overviews. False if there is none.
bool find_image(TiffHandle& tiff, std::uint32_t kind) {
  constexpr std::uint32_t kinds = FILETYPE_REDUCEDIMAGE | FILETYPE_MASK;
  for (int tries = 0; tries < 64; ++tries) {
    if ((tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & kinds) == kind) return true;
    if (TIFFReadDirectory(tiff) == 0) break;
  }
  return false;
}

class TiffRaster : public Raster {
 public:
  TiffRaster(const Input& input, int band, Shade shade) : tiff_(input), for_alpha_(input), for_mask_(input) {
    if (!find_image(tiff_, 0)) tiff_.check(TIFFSetDirectory(tiff_, 0) != 0);
    // libtiff drops a truncated tag with only a warning, and that tag may have been the no-data value.
    tiff_.check(!tiff_.cut_short());
    info_.rows = tiff_.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    info_.cols = tiff_.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    if (info_.rows > INT32_MAX || info_.cols > INT32_MAX) input.fail("each side of a map is at most 2147483647 cells");
    read_geo_tags(input, tiff_, std::max(band, 1) - 1, info_);
    const auto photometric = tiff_.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    if (photometric == PHOTOMETRIC_YCBCR) TIFFSetField(tiff_, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);

    const int bands = tiff_.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const bool alpha = has_alpha() && photometric != PHOTOMETRIC_YCBCR;
    if (band > bands || (band == 0 && bands - (alpha ? 1 : 0) > 1)) {
      input.fail(cat("it has ", counted(bands, "band"), "; choose one with ", option("band"), ", from 1 to ", bands,
                     ", or copy one out with 'gdal_translate -b 1'"));
    }
    values_.emplace(tiff_, input, std::max(band, 1) - 1, info_);
    info_.sample = values_->sample();
    // A GIS shows the bits of a georeferenced file as 0 and 1, whatever their colours.
    if (tiff_.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) == 1 && !info_.georeference) {
      const std::array<std::uint32_t, 2> colours = colours_of_bits(photometric);
      if (photometric != PHOTOMETRIC_MINISBLACK) info_.palette.assign(colours.begin(), colours.end());
      if (shade != Shade::stored || info_.palette.empty()) info_.white = 1;
      inverted_ = info_.white && luma(colours[0]) > luma(colours[1]);
      if (inverted_) info_.samples_are = Samples::inverted;
      if (inverted_ && info_.no_data) info_.no_data = 1 - info_.no_data->as<double>();
    }
    std::array<const std::uint16_t*, 3> table{};
    info_.has_colour_table = TIFFGetField(tiff_, TIFFTAG_COLORMAP, table.data(), &table[1], &table[2]) != 0;
    const RasterInfo shape{info_.rows, info_.cols};
    if (alpha && band != bands && TIFFSetDirectory(for_alpha_, TIFFCurrentDirectory(tiff_)) != 0) {
      alpha_.emplace(for_alpha_, input, bands - 1, shape);
    }
    info_.has_own_mask =
        find_image(for_mask_, FILETYPE_MASK) && for_mask_.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH) == info_.cols;
    if (info_.has_own_mask) mask_.emplace(for_mask_, input, 0, shape);
    for (const auto* one : {&values_, &alpha_, &mask_}) info_.bytes_held += *one ? (*one)->bytes_held(input) : 0;
    if (TiffHandle pages(input); find_image(pages, 0) && TIFFReadDirectory(pages) != 0 && find_image(pages, 0) &&
                                 pages.field<std::uint32_t>(TIFFTAG_IMAGELENGTH) == info_.rows &&
                                 pages.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH) == info_.cols) {
      input.fail(
          "it has several pages of one size, and a map is one page; copy the one that you want out of it, as "
          "with 'gdal_translate GTIFF_DIR:1:FILE page.tif'");
    }
  }

  void fill_gaps_with(Number no_data) override { values_->fill_gaps_with(no_data); }

  RasterRow next_row() override {
    const Index cols = info_.cols;
    RasterRow row{values_->row(row_)};
    if (inverted_) {
      flipped_.resize(cols);
      const auto* bits = static_cast<const std::uint8_t*>(row.samples);
      std::transform(bits, bits + cols, flipped_.data(), [](std::uint8_t bit) { return bit ^ 1; });
      row.samples = flipped_.data();
    }
    if (alpha_ || mask_) {
      opaque_.assign(cols, 1);
      if (alpha_) clear_where_zero(*alpha_);
      if (mask_) clear_where_zero(*mask_);
      row.opaque = opaque_.data();
    }
    ++row_;
    return row;
  }

 private:
  void clear_where_zero(TiffBand& band) {
    with_sample_type(band.sample(), [&]<class T>(T) {
      const T* samples = static_cast<const T*>(band.row(row_));
      std::transform(opaque_.begin(), opaque_.end(), samples, opaque_.begin(),
                     [](std::uint8_t opaque, T sample) { return sample != 0 ? opaque : 0; });
    });
  }

  [[nodiscard]] bool has_alpha() const {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    return TIFFGetField(tiff_, TIFFTAG_EXTRASAMPLES, &count, &kinds) != 0 && count > 0 &&
           kinds[count - 1] != EXTRASAMPLE_UNSPECIFIED;
  }

  [[nodiscard]] std::array<std::uint32_t, 2> colours_of_bits(std::uint16_t photometric) const {
    constexpr std::uint32_t black = 0, white = 0xFFFFFF;
    const std::uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
    if (photometric != PHOTOMETRIC_PALETTE || TIFFGetField(tiff_, TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
      return photometric == PHOTOMETRIC_MINISWHITE ? std::array{white, black} : std::array{black, white};
    const auto colour = [&](int i) -> std::uint32_t {
      return (red[i] >> 8) << 16 | (green[i] >> 8) << 8 | blue[i] >> 8;
    };
    return {colour(0), colour(1)};
  }

  TiffHandle tiff_, for_alpha_, for_mask_;  // each handle has its own position in the file
  std::optional<TiffBand> values_, alpha_, mask_;
  bool inverted_ = false;
  Index row_ = 0;
  std::vector<std::uint8_t> flipped_, opaque_;
};

}  // namespace

bool looks_like_tiff(std::string_view start) {
  using namespace std::string_view_literals;
  const auto signatures = {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
  return std::ranges::find(signatures, start.substr(0, 4)) != signatures.end();
}

bool has_known_codec(const Input& input) {
  return TIFFIsCODECConfigured(TiffHandle(input).field<std::uint16_t>(TIFFTAG_COMPRESSION)) != 0;
}

std::unique_ptr<Raster> read_tiff_mask(const Input& input, int band) {
  const int bands = TiffHandle(input).field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  return std::make_unique<TiffRaster>(input, bands == 1 ? 1 : band, Shade::stored);
}

std::unique_ptr<Raster> read_tiff(const Source& source, Shade shade) {
  return std::make_unique<TiffRaster>(source.input, source.options.band, shade);
}

}  // namespace gridreach::detail
