// Reads a Tiled .world file. It lists maps by name, or by patterns that match the names of files in its folder.
#include <algorithm>
#include <regex>

#include "base/words.hpp"
#include "formats/editors/json_document.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

std::regex regex_of(const Json& pattern) {
  const std::string text = text_in(pattern, "regexp");
  try {
    static const std::regex name_of_group(R"(\(\?P?<\w+>)");  // std::regex has no named groups
    std::regex regex(std::regex_replace(text, name_of_group, "("));
    if (regex.mark_count() != 2) throw BadField(in_quotes(text) + " must capture two numbers, x and y");
    return regex;
  } catch (const std::regex_error&) {
    throw BadField(in_quotes(text) + " is not a regular expression that can be read");
  }
}

void add_members_by_pattern(const Input& input, const Json& pattern, Scene& scene) {
  const std::regex regex = regex_of(pattern);
  const Point step{number_in(pattern, "multiplierX", 1), number_in(pattern, "multiplierY", 1)};
  const Point offset{number_in(pattern, "offsetX", 0), number_in(pattern, "offsetY", 0)};
  for (const std::string& name : input.names_beside()) {
    std::smatch match;
    if (!std::regex_search(name, match, regex)) continue;
    const std::string extension = lower_case(std::filesystem::path(name).extension().string());
    const bool is_a_map = extension == ".tmx" || extension == ".tmj" || extension == ".json";
    if (match.suffix().length() > 0 && !is_a_map) continue;  // a backup, or a picture of the map
    const auto number = [&](int capture) { return static_cast<double>(to_integer(match.str(capture)).value_or(0)); };
    scene.members.push_back({name, offset + Point{number(1) * step.x, number(2) * step.y}});
  }
}

}  // namespace

Scene read_tiled_world(const Input& input, const Json& world) {
  Scene scene;
  std::string place = "the world";
  with_place_in_errors(input, place, [&] {
    for (const Json& map : list_in(world, "maps")) {
      place = cat("map ", scene.members.size() + 1, " of the world");
      if (text_in(map, "fileName").empty()) throw BadField("it has no fileName");
      scene.members.push_back({text_in(map, "fileName"), {number_in(map, "x", 0), number_in(map, "y", 0)}});
    }
    place = "a pattern of the world";
    for (const Json& pattern : list_in(world, "patterns")) add_members_by_pattern(input, pattern, scene);
  });
  if (scene.members.empty()) input.fail("this world names no map, and no file beside it fits a pattern of it");
  return scene;
}

}  // namespace gridreach::detail
