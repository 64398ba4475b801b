#include "kernels/pack.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pack.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

static_assert(std::endian::native == std::endian::little, "bit rows are read as bytes");

HWY_BEFORE_NAMESPACE();
namespace gridreach::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, 64>;

// Bit i is set where the 64 bytes have low <= (byte & mask) <= high.
HWY_INLINE Word pack_word(const std::uint8_t* bytes, std::uint8_t mask, std::uint8_t low, std::uint8_t high) {
  const Bytes d;
  Word word = 0;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    const auto above_low = hn::Sub(hn::And(hn::LoadU(d, bytes + i), hn::Set(d, mask)), hn::Set(d, low));
    const auto past_high = hn::SaturatedSub(above_low, hn::Set(d, static_cast<std::uint8_t>(high - low)));
    Word part = 0;
    hn::StoreMaskBits(d, hn::Eq(past_high, hn::Zero(d)), reinterpret_cast<std::uint8_t*>(&part));
    word |= part << i;
  }
  return word;
}

void pack(const std::uint8_t* bytes, Index count, std::uint8_t mask, std::uint8_t low, std::uint8_t high, Word* bits) {
  const Index whole = count / 64;
  for (Index w = 0; w < whole; ++w) bits[w] = pack_word(bytes + w * 64, mask, low, high);
  const Index rest = count % 64;
  if (rest == 0) return;
  if (whole > 0) {
    bits[whole] = pack_word(bytes + count - 64, mask, low, high) >> (64 - rest);
  } else {
    std::array<std::uint8_t, 64> padded{};
    std::memcpy(padded.data(), bytes, static_cast<std::size_t>(rest));
    bits[0] = pack_word(padded.data(), mask, low, high) & last_word_mask(count);
  }
}

bool only_two(const std::uint8_t* bytes, Index count, std::uint8_t a, std::uint8_t b) {
  const Bytes d;
  const auto lanes = static_cast<Index>(hn::Lanes(d));
  auto strays = hn::Zero(d);
  Index i = 0;
  for (; i + lanes <= count; i += lanes) {
    const auto some = hn::LoadU(d, bytes + i);
    strays = hn::Or(strays, hn::Min(hn::Xor(some, hn::Set(d, a)), hn::Xor(some, hn::Set(d, b))));
  }
  for (; i < count; ++i) {
    if (bytes[i] != a && bytes[i] != b) return false;
  }
  return hn::AllTrue(d, hn::Eq(strays, hn::Zero(d)));
}

Index popcount(const Word* bits, Index words) {
  Index total = 0;
  for (Index w = 0; w < words; ++w) total += static_cast<Index>(hwy::PopCount(bits[w]));
  return total;
}

}  // namespace gridreach::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridreach::detail {

void pack_any(const std::uint8_t* bytes, Index count, std::uint8_t mask, Word* bits) {
  GRIDREACH_DISPATCH(pack)(bytes, count, mask, 1, 255, bits);
}

void pack_between(const std::uint8_t* bytes, Index count, std::uint8_t low, std::uint8_t high, Word* bits) {
  GRIDREACH_DISPATCH(pack)(bytes, count, 0xFF, low, high, bits);
}

bool only_two_bytes(const std::uint8_t* bytes, Index count, std::uint8_t a, std::uint8_t b) {
  return GRIDREACH_DISPATCH(only_two)(bytes, count, a, b);
}

Index count_bits(const Word* bits, Index words) { return GRIDREACH_DISPATCH(popcount)(bits, words); }

}  // namespace gridreach::detail
#endif
