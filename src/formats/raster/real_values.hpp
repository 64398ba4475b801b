// A raster's values as a GIS shows them: doubles, with the band's scale and offset applied, and NaN for no data.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "formats/raster.hpp"

namespace gridreach::detail {

/// Returns the raster unchanged if it has no scale and no offset, or if it is a picture that is read by brightness or
/// colour.
std::unique_ptr<Raster> with_scale_applied(std::unique_ptr<Raster> raster);

/// Calls `visit` with each row's number and values.
void for_each_row_of(Raster& raster, const std::function<void(Index row, std::span<const double>)>& visit);

}  // namespace gridreach::detail
