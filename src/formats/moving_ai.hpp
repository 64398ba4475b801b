// The maps of the Moving AI path-finding benchmarks.
#pragma once

#include <span>

#include "formats/text.hpp"

namespace gridreach::detail {

bool looks_like_moving_ai(std::span<const Line> lines);

Map read_moving_ai(const Input& input, std::span<const Line> lines);

}  // namespace gridreach::detail
