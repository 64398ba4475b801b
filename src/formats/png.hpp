// PNG, through libpng: every colour type and depth.
#pragma once

#include <memory>

#include "formats/input.hpp"
#include "formats/pixels.hpp"

namespace gridreach::detail {

inline constexpr std::string_view png_signature = "\x89PNG";

std::unique_ptr<Raster> read_png(const Input& input, Shade shade);

}  // namespace gridreach::detail
