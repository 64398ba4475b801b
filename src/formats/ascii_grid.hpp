// ESRI ASCII grids, and the .prj files beside them.
#pragma once

#include <memory>
#include <span>

#include "formats/raster.hpp"
#include "formats/row_writer.hpp"
#include "formats/text.hpp"

namespace gridreach::detail {

bool looks_like_ascii_grid(std::span<const Line> lines);

std::unique_ptr<Raster> read_ascii_grid(const Input& input, std::span<const Line> lines);

std::unique_ptr<RowWriter> write_ascii_grid(os::OutputFile& file, const OutputInfo& info);

}  // namespace gridreach::detail
