// Which samples GDAL treats as no-data.
#pragma once

#include "formats/input.hpp"
#include "formats/raster/value_set.hpp"

namespace gridreach::detail {

/// For floats, the values within a relative distance of about 5e-7 from `no_data`. For integers, `no_data` truncated to
/// an integer. Empty if `no_data` is missing or NaN.
ValueSet no_data_values(const std::optional<Number>& no_data, Sample sample);

/// Returns nothing for empty text. Throws InputError for any other text that is not a number.
std::optional<Number> parse_no_data(const Input& input, std::string_view text);

/// Refuses a mask that is derived from other bands, which is not supported. `kind` is the file's name for it.
[[noreturn]] void refuse_mask_of_bands(const Input& input, std::string_view kind);

}  // namespace gridreach::detail
