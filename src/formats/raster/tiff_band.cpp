#include "formats/raster/tiff_band.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/buffer.hpp"
#include "base/words.hpp"
#include "formats/raster/pixels.hpp"

namespace gridreach::detail {
namespace {

// A sign, 7 bits of exponent and 16 of fraction.
float from_24_bit_float(std::uint32_t bits) {
  const int exponent = static_cast<int>(bits >> 16) & 127;
  const std::uint32_t fraction = bits & 0xFFFF;
  float size = std::ldexp(static_cast<float>(fraction + (exponent > 0 ? 65536 : 0)), std::max(exponent, 1) - 79);
  if (exponent == 127) size = fraction == 0 ? INFINITY : NAN;
  return bits >> 23 != 0 ? -size : size;
}

template <class T>
T nearest_sample(Number value) {
  if constexpr (!std::is_floating_point_v<T>) {
    if (value.is_nan()) return 0;
    if (value.floor() != value.ceil()) value = std::round(value.as<double>());
    value = std::clamp<Number>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  }
  return value.as<T>();
}

}  // namespace

// One plane's rows as they are stored, decoded a strip or a band of tiles at a time.
class TiffBand::StoredRows {
 public:
  StoredRows(TiffHandle& tiff, const Input& input, std::uint16_t plane, Index rows, Index cols, Index pixel_bits)
      : tiff_(tiff), plane_(plane), rows_(rows), cols_(cols), tiled_(TIFFIsTiled(tiff) != 0) {
    block_cols_ = tiled_ ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : cols;
    block_rows_ = tiff.field<std::uint32_t>(tiled_ ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    if (!tiled_) block_rows_ = std::min(block_rows_, rows);
    block_row_bytes_ = (block_cols_ * pixel_bits + 7) / 8;
    const auto libtiff_row_bytes = static_cast<Index>(tiled_ ? TIFFTileRowSize64(tiff) : TIFFScanlineSize64(tiff));
    tiff.check(block_cols_ > 0 && block_rows_ > 0 && libtiff_row_bytes == block_row_bytes_ &&
               (!tiled_ || block_cols_ * pixel_bits % 8 == 0));
    row_bytes_ = (cols + block_cols_ - 1) / block_cols_ * block_row_bytes_;
    // Whole strips decode faster, but a strip may be the whole image.
    by_line_ = !tiled_ && block_rows_ > 1 && block_rows_ > (1 << 23) / row_bytes_;
    if (by_line_) block_rows_ = 1;
    require_memory(2 * static_cast<double>(row_bytes_) * static_cast<double>(block_rows_),
                   input.name() + ": a band of its tiles");
    band_ = make_buffer<std::uint8_t>(row_bytes_ * block_rows_);
    if (tiled_) tile_ = make_buffer<std::uint8_t>(block_row_bytes_ * block_rows_);
  }

  /// The column ranges, as (first, end), of the blocks that are missing from the file in the row last read.
  [[nodiscard]] const std::vector<std::pair<Index, Index>>& gaps() const { return gaps_; }

  /// The size of the decoded band, plus that of the largest compressed block, which libtiff reads whole.
  [[nodiscard]] Index bytes_held(const Input& input) const {
    std::uint64_t largest = 0;
    const std::uint32_t blocks = tiled_ ? TIFFNumberOfTiles(tiff_) : TIFFNumberOfStrips(tiff_);
    for (std::uint32_t block = 0; block < std::min(blocks, 1U << 20); ++block)
      largest = std::max(largest, TIFFGetStrileByteCount(tiff_, block));
    return (row_bytes_ + (tiled_ ? block_row_bytes_ : 0)) * block_rows_ +
           static_cast<Index>(std::min(largest, input.size()));
  }

  std::uint8_t* row(Index row) {
    if (row % block_rows_ == 0) decode_band(static_cast<std::uint32_t>(row));
    return band_.get() + row % block_rows_ * row_bytes_;
  }

 private:
  void decode_band(std::uint32_t row) {
    const Index rows = std::min(block_rows_, rows_ - row);
    gaps_.clear();
    if (!tiled_) return decode(TIFFComputeStrip(tiff_, row, plane_), row, 0, band_.get(), rows * row_bytes_);
    for (Index col = 0, offset = 0; col < cols_; col += block_cols_, offset += block_row_bytes_) {
      const std::uint32_t tile = TIFFComputeTile(tiff_, static_cast<std::uint32_t>(col), row, 0, plane_);
      decode(tile, row, col, tile_.get(), block_rows_ * block_row_bytes_);
      for (Index r = 0; r < rows; ++r) {
        std::copy_n(tile_.get() + r * block_row_bytes_, block_row_bytes_, band_.get() + r * row_bytes_ + offset);
      }
    }
  }

  void decode(std::uint32_t block, std::uint32_t row, Index col, std::uint8_t* bytes, Index count) {
    tiff_.take_error_flag();
    if (TIFFGetStrileByteCount(tiff_, block) == 0 && TIFFGetStrileOffset(tiff_, block) == 0) {
      std::fill_n(bytes, count, 0);
      gaps_.emplace_back(col, std::min(col + block_cols_, cols_));
    } else if (by_line_) {
      tiff_.check(TIFFReadScanline(tiff_, bytes, row, plane_) > 0);
    } else {
      tiff_.check((tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff_, block, bytes, count) == count);
    }
    tiff_.check(!tiff_.take_error_flag());
  }

  TiffHandle& tiff_;
  std::uint16_t plane_;
  Index rows_, cols_;
  bool tiled_, by_line_ = false;
  Index block_rows_ = 0, block_cols_ = 0, block_row_bytes_ = 0, row_bytes_ = 0;
  std::vector<std::pair<Index, Index>> gaps_;
  Buffer<std::uint8_t> band_, tile_;
};

TiffBand::TiffBand(TiffHandle& tiff, const Input& input, int band, const RasterInfo& info)
    : cols_(info.cols), filler_(info.no_data.value_or(0)) {
  const bool interleaved = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  step_ = interleaved ? tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1;
  first_ = interleaved ? band : 0;
  bits_ = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const char kind = format <= SAMPLEFORMAT_VOID ? "?uifu"[format] : '?';
  packed_ = (kind == 'u' && bits_ < 32 && bits_ != 8 && bits_ != 16) || (kind == 'f' && bits_ == 24);
  const auto type = ElementType::from_numpy(cat('=', kind, packed_ ? (bits_ < 8 ? 1 : 4) : bits_ / 8));
  if (!type || bits_ > 64 || (!packed_ && bits_ % 8 != 0)) {
    input.fail(cat("its samples have ", bits_, " bits in TIFF's format ", format, ", which is not read; ",
                   "convert it with 'gdal_translate -ot Float32'"));
  }
  type_ = *type;
  require_memory(32.0 * static_cast<double>(cols_ * step_), input.name() + ": a row of this raster");
  stored_ = std::make_unique<StoredRows>(tiff, input, interleaved ? 0 : band, info.rows, cols_, Index{bits_} * step_);
}

TiffBand::~TiffBand() = default;

Index TiffBand::bytes_held(const Input& input) const { return stored_->bytes_held(input); }

const void* TiffBand::row(Index row) {
  const std::uint8_t* bytes = packed_ ? unpack(stored_->row(row)) : stored_->row(row);
  const auto size = static_cast<Index>(type_.size);
  picker_.emplace(
      ArrayView{reinterpret_cast<const std::byte*>(bytes) + first_ * size, 1, cols_, 0, step_ * size, type_});
  const void* samples = picker_->next_row().samples;
  return stored_->gaps().empty() ? samples : fill_gaps(samples);
}

// In a sparse file, GDAL omits blocks that hold only the no-data value, or only 0 if there is no no-data value.
const void* TiffBand::fill_gaps(const void* samples) {
  filled_.resize(cols_);
  with_sample_type(type_.sample, [&]<class T>(T) {
    T* filled = reinterpret_cast<T*>(filled_.data());
    std::copy_n(static_cast<const T*>(samples), cols_, filled);
    for (const auto& [first, end] : stored_->gaps())
      std::fill(filled + first, filled + end, nearest_sample<T>(filler_));
  });
  return filled_.data();
}

// libtiff has converted 24-bit samples to this machine's byte order. GDAL reads 24-bit floats in that order. But it
// reads 24-bit integers with the most significant byte first, like all other unusual sizes.
const std::uint8_t* TiffBand::unpack(const std::uint8_t* packed) {
  const Index count = cols_ * step_;
  unpacked_.resize(count + 2);
  auto* bytes = reinterpret_cast<std::uint8_t*>(unpacked_.data());
  if (bits_ < 8) unpack_samples(packed, count, bits_, bytes);
  for (Index i = 0; bits_ > 8 && i < count; ++i) {
    std::uint32_t sample = 0;
    for (Index bit = i * bits_; bit < (i + 1) * bits_; ++bit)
      sample = sample << 1 | ((packed[bit / 8] >> (7 - bit % 8)) & 1);
    if (type_.sample == Sample::f32)
      sample = std::bit_cast<std::uint32_t>(from_24_bit_float(__builtin_bswap32(sample) >> 8));
    unpacked_[i] = sample;
  }
  return bytes;
}

}  // namespace gridreach::detail
