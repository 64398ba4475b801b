// NumPy's .npy files, versions 1 to 3.
#pragma once

#include <memory>

#include "formats/input.hpp"
#include "formats/raster.hpp"
#include "formats/row_writer.hpp"

namespace gridreach::detail {

inline constexpr std::string_view npy_signature = "\x93NUMPY";

std::unique_ptr<Raster> read_npy(const Input& input);
std::unique_ptr<RowWriter> write_npy(os::OutputFile& file, const OutputInfo& info);

}  // namespace gridreach::detail
