// A libtiff file over one of our inputs or outputs, whose errors become exceptions and whose warnings stay quiet.
#pragma once

#include <tiffio.h>

#include <exception>
#include <optional>
#include <string>

#include "formats/input.hpp"
#include "formats/number.hpp"
#include "formats/output_file.hpp"
#include "formats/raster.hpp"
#include "map/georeference.hpp"

namespace gridreach::detail {

class TiffHandle {
 public:
  explicit TiffHandle(const Input& input);
  TiffHandle(OutputFile& output, bool big);
  ~TiffHandle();
  TiffHandle(const TiffHandle&) = delete;
  TiffHandle& operator=(const TiffHandle&) = delete;

  operator TIFF*() const { return tiff_; }  // NOLINT(google-explicit-constructor): it stands for the pointer
  /// Throws InputError, with libtiff's first complaint, unless the call succeeded.
  void check(bool succeeded) const;
  /// Has libtiff complained since the last call? Some decoders do, and then go on with made-up pixels.
  bool take_complaint();

  /// Has libtiff asked for bytes past the end of the file?
  [[nodiscard]] bool cut_short() const { return cut_short_; }

  template <class T>
  [[nodiscard]] T field(std::uint32_t tag, T absent = {}) const {
    TIFFGetFieldDefaulted(tiff_, tag, &absent);
    return absent;
  }

 private:
  void open(const char* mode);
  tmsize_t transfer(void* bytes, tmsize_t count, bool writing) noexcept;
  [[nodiscard]] std::uint64_t size() const { return input_ != nullptr ? input_->size() : output_->size(); }

  const Input* input_ = nullptr;
  OutputFile* output_ = nullptr;
  std::uint64_t offset_ = 0;
  std::string complaint_;
  bool complained_ = false, cut_short_ = false;
  std::exception_ptr failure_;
  TIFF* tiff_ = nullptr;
};

/// GeoTIFF's tags, and GDAL's for no-data and for the scale of a band, which counts from 0.
void read_geo_tags(const Input& input, const TiffHandle& tiff, int band, RasterInfo& info);
void write_geo_tags(TiffHandle& tiff, const std::optional<Georeference>& georeference, double no_data);

}  // namespace gridreach::detail
