// Helpers shared by the picture formats: unpacking bits, and turning a pixel's channels into one sample.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/raster.hpp"

namespace gridreach::detail {

/// Spreads samples of 1 to 8 bits, packed from the top bit of each byte, into a byte each.
/// Writes up to 7 bytes past `count`.
void unpack_samples(const std::uint8_t* packed, Index count, int bits, std::uint8_t* samples);

/// Brightness. The weights are 0.299, 0.587 and 0.114, in 65536ths.
constexpr std::uint32_t luma(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
  return (19595 * red + 38470 * green + 7471 * blue + 32768) >> 16;
}

constexpr std::uint32_t luma(std::uint32_t rgb) { return luma(rgb >> 16, rgb >> 8 & 255, rgb & 255); }

/// Converts rows of pixels to samples. A pixel is grey, grey and alpha, RGB or RGBA, with 8 or 16 bits per channel.
class Shader {
 public:
  /// `white` is a channel's greatest value.
  Shader(Shade shade, int channels, std::uint32_t white);

  /// Sets `sample` and `white`.
  void describe(RasterInfo& info) const;
  /// The channels are 16 bits wide if `white` is above 255, and otherwise 8.
  RasterRow shade(const void* pixels, Index count);

 private:
  [[nodiscard]] bool keeps_grey() const { return channels_ <= 2 && shade_ != Shade::colour; }
  template <class Channel>
  RasterRow shade_as(const Channel* pixels, Index count);

  Shade shade_;
  int channels_;
  std::uint32_t white_;
  std::vector<std::uint32_t> samples_;
  std::vector<std::uint8_t> opaque_;
};

}  // namespace gridreach::detail
