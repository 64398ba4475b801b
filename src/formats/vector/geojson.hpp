// GeoJSON (RFC 7946), with the `crs` member of its first version.
#pragma once

#include <optional>
#include <string>
#include "formats/input.hpp"
#include "formats/vector/layer.hpp"

namespace gridreach::detail {

/// `id` may name a property. Returns nothing if the text is not one GeoJSON object.
std::optional<Layer> read_geojson(const Input& input, const std::string& text, const std::string& id);

}  // namespace gridreach::detail
