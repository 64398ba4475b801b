// A ROS map: a YAML file that names a picture, read by the rules of the map server in Nav2.
#pragma once

#include <span>

#include "formats/text.hpp"
#include "gridreach/files.hpp"

namespace gridreach::detail {

bool looks_like_ros_map(std::span<const Line> lines);

Input open_ros_image(const Input& input, const std::string& text);

Map read_ros_map(const Input& input, const std::string& text, const LoadOptions& options);

}  // namespace gridreach::detail
