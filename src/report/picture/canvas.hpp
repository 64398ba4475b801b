// An RGB image with smooth strokes and a small font, which can be encoded as PNG.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/picture/picture.hpp"

namespace gridreach::detail {

/// Whatever falls outside is left out.
class Canvas {
 public:
  Canvas(Index width, Index height, Colour fill);

  void box(Index x, Index y, Index width, Index height, Colour colour);
  void paste(const Canvas& other, Index y, Index zoom);
  /// With round ends, so a stroke from a point to itself is a disc.
  void stroke(Point from, Point to, double radius, Colour colour);
  /// In capitals of 3 x 5 dots, each dot `dot` pixels wide.
  void text(Index x, Index y, std::string_view words, Index dot, Colour colour);
  void centred_text(Point centre, std::string_view words, Index dot, Colour colour);
  static Index text_width(std::string_view words, Index dot) { return (4 * std::ssize(words) - 1) * dot; }

  [[nodiscard]] std::string png() const;

 private:
  void blend(Index x, Index y, Colour colour, double share);
  Index width_, height_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace gridreach::detail
