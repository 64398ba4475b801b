#include "formats/raster/pixels.hpp"

#include <cstring>

namespace gridreach::detail {
namespace {

template <int kChannels, class Channel, class T, class Combine>
void combine_channels(const Channel* pixels, Index count, T* samples, const Combine combine) {
  constexpr int step = kChannels >= 3 ? 1 : 0;
  for (Index i = 0; i < count; ++i) {
    const Channel* pixel = pixels + i * kChannels;
    samples[i] = static_cast<T>(combine(pixel[0], pixel[step], pixel[2 * step]));
  }
}

}  // namespace

void unpack_samples(const std::uint8_t* packed, Index count, int bits, std::uint8_t* samples) {
  if (bits == 1) {
    for (Index byte = 0; byte * 8 < count; ++byte) {
      // The product has a copy of the byte every 9 bits. So the top bits of its eight bytes are the bits of the input
      // byte, in reverse order.
      const std::uint64_t eight = ((packed[byte] * 0x8040201008040201U) >> 7) & 0x0101010101010101U;
      std::memcpy(samples + byte * 8, &eight, 8);
    }
    return;
  }
  for (Index i = 0; i < count; ++i) {
    const Index first = i * bits;
    const unsigned pair = packed[first / 8] << 8 | packed[(first + bits - 1) / 8];
    samples[i] = static_cast<std::uint8_t>((pair >> (16 - bits - first % 8)) & ((1U << bits) - 1));
  }
}

Shader::Shader(Shade shade, int channels, std::uint32_t white) : shade_(shade), channels_(channels), white_(white) {
  if (shade == Shade::stored) shade_ = channels <= 2 ? Shade::luma : Shade::colour;
}

void Shader::describe(RasterInfo& info) const {
  info.sample = white_ > 255 ? Sample::u16 : Sample::u8;
  if (shade_ == Shade::colour) info.sample = Sample::u32;
  info.white = white_;
  if (!keeps_grey()) info.samples_are = shade_ == Shade::colour ? Samples::colours : Samples::shaded;
}

template <class Channel>
RasterRow Shader::shade_as(const Channel* pixels, Index count) {
  if (channels_ == 1 && keeps_grey()) return {pixels};
  samples_.resize(count);
  const auto combine = [&](auto* samples, const auto& how) {
    if (channels_ == 1) combine_channels<1>(pixels, count, samples, how);
    if (channels_ == 2) combine_channels<2>(pixels, count, samples, how);
    if (channels_ == 3) combine_channels<3>(pixels, count, samples, how);
    if (channels_ == 4) combine_channels<4>(pixels, count, samples, how);
  };
  using Intensity = std::uint32_t;
  if (shade_ != Shade::colour) {
    combine(reinterpret_cast<Channel*>(samples_.data()),
            [](Intensity r, Intensity g, Intensity b) { return luma(r, g, b); });
  } else {
    const auto byte = [white = white_](Intensity intensity) { return (intensity * 255 + white / 2) / white; };
    combine(samples_.data(),
            [=](Intensity r, Intensity g, Intensity b) { return byte(r) << 16 | byte(g) << 8 | byte(b); });
  }
  if (channels_ % 2 == 1) return {samples_.data()};
  opaque_.resize(count);
  const Intensity least = shade_ == Shade::opaque_luma ? white_ : 1;
  const Index step = channels_;
  std::uint8_t* opaque = opaque_.data();
  for (Index i = 0; i < count; ++i) opaque[i] = pixels[(i + 1) * step - 1] >= least ? 1 : 0;
  return {samples_.data(), opaque};
}

RasterRow Shader::shade(const void* pixels, Index count) {
  if (white_ > 255) return shade_as(static_cast<const std::uint16_t*>(pixels), count);
  return shade_as(static_cast<const std::uint8_t*>(pixels), count);
}

}  // namespace gridreach::detail
