// Helpers shared by the Tiled and LDtk readers.
#pragma once

#include <nlohmann/json.hpp>

#include "formats/input.hpp"
#include "formats/scene.hpp"

namespace gridreach::detail {

using Json = nlohmann::json;

/// Layers in groups, and values in lists, nest at most this deep.
inline constexpr int most_nesting = 100;

/// Throws InputError, with the line and column.
Json parse_json(const Input& input, const std::string& text);

/// Thrown for a missing or invalid field. The reader adds the file name and the location to the message.
struct BadField : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// For a missing or null field, these return `absent`, or throw if `absent` is not given. Numbers may be written as
/// text.
double number_in(const Json& object, const char* field, std::optional<double> absent = std::nullopt);
Index count_in(const Json& object, const char* field, Index least, std::optional<Index> absent = std::nullopt);
std::string text_in(const Json& object, const char* field);
/// Empty if absent.
const Json& list_in(const Json& object, const char* field);
/// Converts a string, number or boolean to text. Returns "" for anything else.
std::string as_text(const Json& value);

/// Calls `work`, and converts a BadField to an InputError. The message uses the value of `place` at the time of the
/// error.
void with_place_in_errors(const Input& input, const std::string& place, const std::function<void()>& work);

/// Converts a .tmx map, .tsx tileset or .tx template to the structure of Tiled's JSON format. Layer data stays as text.
Json tiled_xml_to_json(const Input& input, const std::string& text);
/// The same, for a file in either XML or JSON.
Json read_tiled_document(const Input& input);
/// `count` global tile ids, from a layer's or a chunk's `data`.
std::vector<std::uint32_t> decode_tiles(const Json& data, const Json& layer, Index count);

Scene read_tiled(const Input& input, const Json& map);
Scene read_tiled_world(const Input& input, const Json& world);
Scene read_ldtk(const Input& input, const Json& project);

}  // namespace gridreach::detail
