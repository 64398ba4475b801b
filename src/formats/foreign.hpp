// Formats that are recognised but not read.
#pragma once

#include "formats/input.hpp"

namespace gridreach::detail {

/// Throws InputError, with a way to convert it, if the file is in one of them.
void refuse_foreign_format(const Input& input);

}  // namespace gridreach::detail
