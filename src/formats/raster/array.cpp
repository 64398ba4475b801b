#include "formats/raster/array.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/buffer.hpp"
#include "base/words.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

float from_half(std::uint16_t bits) {
  const int exponent = (bits >> 10) & 31;
  const int fraction = bits & 1023;
  float size = std::ldexp(static_cast<float>(fraction + (exponent > 0 ? 1024 : 0)), std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 != 0 ? -size : size;
}

// Copies a band of rows in blocks of columns, which suits the memory layout of a Fortran-ordered array.
template <class Stored, class T, class Convert>
void gather(const ArrayView& band, Index row_length, T* out, const Convert& convert) {
  constexpr Index block = 16;
  for (Index first = 0; first < band.cols; first += block) {
    for (Index r = 0; r < band.rows; ++r) {
      for (Index c = first; c < std::min(first + block, band.cols); ++c) {
        std::array<std::byte, sizeof(Stored)> bytes;
        std::memcpy(bytes.data(), band.first + r * band.row_stride + c * band.col_stride, bytes.size());
        if (band.type.swapped) std::ranges::reverse(bytes);
        Stored stored;
        std::memcpy(&stored, bytes.data(), bytes.size());
        out[r * row_length + c] = convert(stored);
      }
    }
  }
}

}  // namespace

std::optional<Sample> sample_of(char kind, std::size_t bytes) {
  for (int i = 0; i <= static_cast<int>(Sample::extended); ++i) {
    const bool matches = with_sample_type(static_cast<Sample>(i), [&]<class T>(T) {
      const char own_kind = std::is_unsigned_v<T> ? 'u' : 'i';
      return sizeof(T) == bytes && kind == (std::is_floating_point_v<T> ? 'f' : own_kind);
    });
    if (matches) return static_cast<Sample>(i);
  }
  return std::nullopt;
}

std::optional<ElementType> ElementType::from_numpy(std::string_view text) {
  if (text.size() < 3 || std::string_view("<>|=").find(text[0]) == std::string_view::npos) return std::nullopt;
  const auto size = static_cast<std::size_t>(to_integer(text.substr(2)).value_or(0));
  const bool boolean = text.substr(1) == "b1";
  const auto sample = text.substr(1) == "f2" ? Sample::f32 : sample_of(boolean ? 'u' : text[1], size);
  if (!sample) return std::nullopt;
  return ElementType{*sample, size, text[0] == '>' && size > 1, boolean};
}

std::optional<std::string> shape_fault(const std::vector<Index>& shape) {
  if (shape.size() == 2) return std::nullopt;
  const char* remedy = "pick one layer of it";
  if (shape.size() < 2) remedy = "give it rows and columns, as with array.reshape(rows, cols)";
  if (shape.size() == 3) remedy = "pick one channel or layer, as with array[:, :, 0], or make a mask from the colours";
  if (shape.size() == 3 && shape[0] < shape[2] && shape[2] > 4) remedy = "pick one band, as with array[0]";
  return cat("a map is a 2-D array, and this one is ", shape.size(), "-D, of shape (", list(shape), "); ", remedy);
}

std::string type_fault(std::string_view type) {
  return cat("a map holds booleans, integers or floats, and this array's type is ", in_quotes(type),
             "; make a mask of the open cells from it");
}

ArrayRaster::ArrayRaster(const ArrayView& view) : view_(view) {
  info_ = {view.rows, view.cols, view.type.sample};
  info_.is_half = view.type.is_half();
  const auto size = static_cast<Index>(with_sample_type(info_.sample, [](auto zero) { return sizeof zero; }));
  row_bytes_ = (view.cols * size + 63) / 64 * 64 + 64;  // padded, because a power-of-two stride causes cache conflicts
  const bool aligned = (reinterpret_cast<std::uintptr_t>(view.first) | view.row_stride) % size == 0;
  if (view.col_stride == size && static_cast<Index>(view.type.size) == size && aligned && !view.type.swapped) return;
  const bool by_column = std::abs(view.row_stride) < std::abs(view.col_stride);
  band_rows_ = by_column ? std::clamp<Index>(std::min(view.rows, (1 << 24) / row_bytes_), 1, 64) : 1;
  require_memory(static_cast<double>(band_rows_ * row_bytes_), "a row of this array");
  band_ = make_buffer<std::byte>(band_rows_ * row_bytes_);
}

RasterRow ArrayRaster::next_row() {
  if (band_rows_ == 0) return {view_.first + row_++ * view_.row_stride};
  if (row_ % band_rows_ == 0) gather_band();
  return {band_.get() + row_++ % band_rows_ * row_bytes_};
}

void ArrayRaster::gather_band() {
  ArrayView band = view_;
  band.first += row_ * view_.row_stride;
  band.rows = std::min(band_rows_, view_.rows - row_);
  with_sample_type(info_.sample, [&]<class T>(T) {
    T* out = reinterpret_cast<T*>(band_.get());
    const Index length = row_bytes_ / static_cast<Index>(sizeof(T));
    if constexpr (std::is_same_v<T, float>) {
      if (view_.type.is_half()) return gather<std::uint16_t>(band, length, out, from_half);
    }
    gather<T>(band, length, out, [](T value) { return value; });
  });
}

}  // namespace gridreach::detail
