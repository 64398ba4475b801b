#include "report/picture/font.hpp"

#include <utf8.h>

#include <cmath>
#include <string>
#include <vector>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include "font_bytes.hpp"

namespace gridreach::detail {
namespace {

const stbtt_fontinfo& font() {
  static const stbtt_fontinfo opened = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(&font_bytes[0]), 0);
    return info;
  }();
  return opened;
}

float scale_for(double size) { return stbtt_ScaleForMappingEmToPixels(&font(), static_cast<float>(size)); }

// Calls `visit(glyph, x)` for each character, and returns the width.
template <class Visit>
double lay_out(std::string_view words, double size, const Visit& visit) {
  std::string valid;
  utf8::replace_invalid(words.begin(), words.end(), std::back_inserter(valid));
  double x = 0;
  for (auto next = valid.begin(); next != valid.end();) {
    const int glyph = stbtt_FindGlyphIndex(&font(), static_cast<int>(utf8::unchecked::next(next)));
    visit(glyph, x);
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font(), glyph, &advance, nullptr);
    x += advance * static_cast<double>(scale_for(size));
  }
  return x;
}

}  // namespace

double text_width(std::string_view words, double size) {
  return lay_out(words, size, [](int, double) {});
}

void set_text(std::string_view words, Point left, double size, const std::function<void(Index, Index, double)>& shade) {
  constexpr double capital_height = 0.73;
  const float scale = scale_for(size);
  const Index baseline = std::lround(left.y + size * capital_height / 2);
  lay_out(words, size, [&](int glyph, double x) {
    const double whole = std::floor(left.x + x);
    const auto shift = static_cast<float>(left.x + x - whole);
    int first = 0, top = 0, end = 0, bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(&font(), glyph, scale, scale, shift, 0, &first, &top, &end, &bottom);
    const int width = end - first, height = bottom - top;
    std::vector<unsigned char> cover(static_cast<std::size_t>(width) * height);
    stbtt_MakeGlyphBitmapSubpixel(&font(), cover.data(), width, height, width, scale, scale, shift, 0, glyph);
    for (int i = 0; i < width * height; ++i) {
      if (cover[i] > 0)
        shade(static_cast<Index>(whole) + first + i % width, baseline + top + i / width, cover[i] / 255.0);
    }
  });
}

}  // namespace gridreach::detail
