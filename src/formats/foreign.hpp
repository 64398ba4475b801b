// Formats that are recognised but not read.
#pragma once

#include "formats/input.hpp"

namespace gridreach::detail {

/// Throws InputError if the file is in one of these formats. The message says how to convert it.
void refuse_foreign_format(const Input& input);

}  // namespace gridreach::detail
