// The sidecar files that GDAL reads together with a raster: a mask (.msk), metadata that the format cannot store
// (.aux.xml), and a world file.
#pragma once

#include <memory>

#include "formats/raster.hpp"
#include "formats/source.hpp"

namespace gridreach::detail {

enum class Sidecars : std::uint8_t {
  none,
  mask_and_scale,  ///< the georeference and the no-data value always come from the format's own header
  all,
};

/// The raster as GDAL shows it. A volume has no sidecar files.
std::unique_ptr<Raster> with_sidecars(std::unique_ptr<Raster> raster, const Source& source, Sidecars kinds);

}  // namespace gridreach::detail
