// The samples that GDAL takes for a no-data value.
#pragma once

#include "formats/input.hpp"
#include "formats/raster/value_set.hpp"

namespace gridreach::detail {

/// Floats within about 5 parts in 10^7 of it; for integers, the value with its fraction cut off. Empty for none or NaN.
ValueSet no_data_values(const std::optional<Number>& no_data, Sample sample);

/// Nothing for empty text. Throws InputError for any other that is no number.
std::optional<Number> parse_no_data(const Input& input, std::string_view text);

/// For a mask that is made from other bands, which is not read. `kind` is what the file calls it.
[[noreturn]] void refuse_mask_of_bands(const Input& input, std::string_view kind);

}  // namespace gridreach::detail
