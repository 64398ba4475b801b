// Reads the features of any vector file, and puts them on a map.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "formats/input.hpp"
#include "formats/vector/layer.hpp"
#include "map/open_cells.hpp"

namespace gridreach::detail {

/// Reads GeoJSON, or a vector file that GDAL knows. Returns nothing for any other input. `id` may name a field.
std::optional<Layer> read_vector_file(const Input& input, const std::string& id);

/// What each feature covers. A feature with no geometry covers nothing. Messages begin with the input's name.
std::vector<Coverage> coverages_of(const Input& input, Layer layer, const Map& map);
/// The same, but a line gives its first and its last point. Throws InputError for any other shape.
std::vector<Coverage> ends_of_features(const Input& input, Layer layer, const Map& map);

/// The cell of a feature that is one cell or one point. Throws InputError for any other, or if it is off the map.
Pos cell_of_feature(const Input& input, const Coverage& coverage, const Map& map);

}  // namespace gridreach::detail
