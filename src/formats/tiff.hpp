// TIFF, BigTIFF and GeoTIFF, through libtiff.
#pragma once

#include <memory>

#include "formats/input.hpp"
#include "formats/raster.hpp"
#include "formats/row_writer.hpp"

namespace gridreach::detail {

/// From the first bytes of a file.
bool looks_like_tiff(std::string_view start);

/// `band` counts from 1, and is 0 if the user chose none.
std::unique_ptr<Raster> read_tiff(const Input& input, int band);

std::unique_ptr<RowWriter> write_tiff(os::OutputFile& file, const OutputInfo& info);

}  // namespace gridreach::detail
