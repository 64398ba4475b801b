// Base64, as level editors write it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridreach::detail {

/// Appends the bytes, and passes over white space and padding. Returns the index of the first character that is not a
/// digit, or npos.
std::size_t decode_base64(std::string_view text, std::string& bytes);

}  // namespace gridreach::detail
