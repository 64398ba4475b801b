// Numbers from text, whatever the locale.
#pragma once

#include <optional>
#include <string_view>

#include "formats/number.hpp"
#include "gridreach/map.hpp"

namespace gridreach::detail {

/// Each parses the whole text, or returns nothing. They also return nothing if the number overflows or underflows its
/// type.
std::optional<double> to_number(std::string_view text);
std::optional<Index> to_integer(std::string_view text);
/// Like to_number(), but keeps any 64-bit integer exactly.
std::optional<Number> to_exact_number(std::string_view text);

}  // namespace gridreach::detail
