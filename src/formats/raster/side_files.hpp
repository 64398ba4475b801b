// The files that GDAL keeps beside a raster, and reads with it: a mask (.msk), what the format has no room for
// (.aux.xml), and a world file.
#pragma once

#include <memory>

#include "formats/raster.hpp"
#include "formats/source.hpp"

namespace gridreach::detail {

enum class SideFiles : std::uint8_t {
  none,
  mask_and_scale,  ///< the format's own header always has the last word on its place and its no-data value
  all,
};

/// The raster as GDAL shows it.
std::unique_ptr<Raster> with_side_files(std::unique_ptr<Raster> raster, const Source& source, SideFiles kinds);

}  // namespace gridreach::detail
