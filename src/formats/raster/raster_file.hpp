// From a raster in a file to a Map.
#pragma once

#include <functional>
#include <memory>

#include "formats/raster/classifier.hpp"
#include "formats/source.hpp"
#include "gridreach/files.hpp"

namespace gridreach::detail {

/// Notes what was taken as open, and the raster's place in the world.
void describe_raster(Origin& origin, const RasterInfo& info, const CellRule& rule);

Surveys surveys_of_file(const RasterInfo& info, Surveys::Depth depth);

/// Throws InputError if the rows that were read show that its numbers are no mask.
void require_mask(const Input& input, const CellRule& rule, const Surveys& surveys);

/// Reads a raster by this rule. `review` is given the classifier after the last row.
Map read_raster(const Input& input, Raster& raster, const CellRule& rule, Surveys::Depth depth,
                const std::function<void(const Classifier&)>& review);

/// The same by the rule that the options and the raster call for. It may be opened twice.
Map read_raster(const Source& source, const std::function<std::unique_ptr<Raster>()>& open);

}  // namespace gridreach::detail
