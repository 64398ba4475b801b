// The maps of the Moving AI path-finding benchmarks.
#pragma once

#include <span>

#include "formats/text.hpp"

namespace gridreach::detail {

bool looks_like_moving_ai(std::span<const Line> lines);

/// The lines that draw a map which has been read.
std::vector<Line> moving_ai_rows(std::span<const Line> lines, Index rows);

Map read_moving_ai(const Input& input, std::span<const Line> lines);

}  // namespace gridreach::detail
