// Any raster that GDAL reads, through the Gis. It is read in windows of whole rows.
#pragma once

#include <memory>
#include "formats/raster.hpp"
#include "formats/source.hpp"

namespace gridreach::detail {

std::unique_ptr<Raster> read_with_gdal(const Source& source, Shade shade);

}  // namespace gridreach::detail
