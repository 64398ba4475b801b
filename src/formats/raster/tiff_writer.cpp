#include <algorithm>
#include <vector>

#include "formats/gis.hpp"
#include "formats/raster/coordinate_system.hpp"
#include "formats/raster/tiff.hpp"
#include "formats/raster/tiff_handle.hpp"

namespace gridreach::detail {
namespace {

// T is the type in the file.
template <class T>
class TiffWriter : public RowWriter {
 public:
  TiffWriter(OutputFile& file, const OutputInfo& info, const std::optional<Georeference>& georeference)
      : info_(info),
        // The compressed size is not known in advance, so use BigTIFF whenever it might exceed 4 GiB.
        tiff_(file, static_cast<double>(info.rows * info.cols) * sizeof(T) > 2e9),
        strip_rows_(std::clamp<Index>((1 << 16) / info.cols, 1, info.rows)) {
    const auto set = [&](std::uint32_t tag, Index value) {
      tiff_.check(TIFFSetField(tiff_, tag, static_cast<int>(value)) != 0);
    };
    set(TIFFTAG_IMAGEWIDTH, info.cols);
    set(TIFFTAG_IMAGELENGTH, info.rows);
    set(TIFFTAG_ROWSPERSTRIP, strip_rows_);
    set(TIFFTAG_SAMPLESPERPIXEL, 1);
    set(TIFFTAG_BITSPERSAMPLE, 8 * sizeof(T));
    set(TIFFTAG_SAMPLEFORMAT, std::is_integral_v<T> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_IEEEFP);
    set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    set(TIFFTAG_ZIPQUALITY, 1);
    write_geo_tags(tiff_, georeference, no_data_value);
  }

  void write(const void* numbers, const Word* voids) override {
    const std::size_t first = strip_.size();
    with_numbers(info_.type, numbers, [&](const auto* row) { strip_.insert(strip_.end(), row, row + info_.cols); });
    if (info_.unreached) {
      std::replace_if(
          strip_.begin() + first, strip_.end(),
          [unreached = *info_.unreached](T number) { return static_cast<double>(number) == unreached; }, no_data_value);
    }
    if (voids != nullptr)
      for_each_bit(voids, words_for(info_.cols), [&](Index col) { strip_[first + col] = no_data_value; });
    if (std::ssize(strip_) == strip_rows_ * info_.cols) write_strip();
  }

  void finish() override {
    if (!strip_.empty()) write_strip();
    tiff_.check(TIFFFlush(tiff_) != 0);
  }

 private:
  void write_strip() {
    tiff_.check(TIFFWriteEncodedStrip(tiff_, strips_++, strip_.data(), std::ssize(strip_) * Index{sizeof(T)}) >= 0);
    strip_.clear();
  }

  OutputInfo info_;
  TiffHandle tiff_;
  Index strip_rows_;
  std::uint32_t strips_ = 0;
  std::vector<T> strip_;
};

}  // namespace

std::unique_ptr<RowWriter> write_tiff(OutputFile& file, const OutputInfo& info) {
  if (info.rows * info.cols == 0) throw InputError(file.name() + ": a TIFF cannot hold a map with no cells; use .npy");
  std::optional<Georeference> georeference = info.origin.georeference;
  if (georeference && !georeference->esri_text.empty() && !is_well_known_text(georeference->esri_text)) {
    const Gis& gis = require_gis(file.name() + ": writing an old ArcInfo .prj into a TIFF", "or write a .asc");
    georeference->esri_text = well_known_text_of(gis, *georeference);
  }
  info.set_side_files(gdal_side_files(file.name()));
  info.set_side_files(world_files(file.name(), info.origin.georeference.has_value()));
  if (info.type == Grid::Type::int32) return std::make_unique<TiffWriter<std::int32_t>>(file, info, georeference);
  // Few programs read 64-bit integers from a TIFF, so use them only for maps with more than INT32_MAX cells.
  if (info.type == Grid::Type::int64 && info.rows * info.cols > INT32_MAX)
    return std::make_unique<TiffWriter<std::int64_t>>(file, info, georeference);
  return std::make_unique<TiffWriter<double>>(file, info, georeference);
}

}  // namespace gridreach::detail
