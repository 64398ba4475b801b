// Formats that are recognised but not built in.
#pragma once

#include "formats/input.hpp"

namespace gridreach::detail {

/// Throws InputError if the file is in one of these formats. The message says how to convert it.
void refuse_foreign_format(const Input& input);

/// Returns whether GDAL may be able to read the input, which no built-in format of bytes has claimed.
bool is_for_gdal(const Input& input);
/// For such an input: returns its name as GDAL takes it. Throws InputError if there is no Gis.
std::string name_for_gdal(const Input& input);

}  // namespace gridreach::detail
