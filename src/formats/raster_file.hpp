// From a raster in a file to a Map.
#pragma once

#include <functional>
#include <memory>

#include "formats/classifier.hpp"
#include "formats/pixels.hpp"
#include "gridreach/files.hpp"

namespace gridreach::detail {

/// The raster in a .npy, PNG, Netpbm or TIFF file, found by its first bytes; null for any other file.
std::unique_ptr<Raster> open_binary_raster(const Input& input, int band, Shade shade = Shade::luma);

/// Notes what was taken as open, and the raster's place in the world.
void describe_raster(Origin& origin, const RasterInfo& info, const CellRule& rule);

/// Opens the raster again from its first row.
using Reopen = std::function<std::unique_ptr<Raster>()>;

/// Reads all of a raster by this rule. `review` is given the classifier after the last row.
Map read_raster(const Input& input, Raster& raster, const CellRule& rule,
                const std::function<void(const Classifier&)>& review);

/// The same by the rule that the options and the raster call for, with its warnings.
Map read_raster(const Input& input, std::unique_ptr<Raster> raster, const Reopen& reopen, const LoadOptions& options);

}  // namespace gridreach::detail
