#include "formats/legend/places.hpp"

#include <algorithm>
#include <filesystem>

#include "base/near_miss.hpp"
#include "base/words.hpp"

namespace gridreach::detail {
namespace {

// A file may be named with or without its extension, and with some of its folders.
bool names_the_file(const std::string& name, const std::filesystem::path& file) {
  const std::filesystem::path whole = std::filesystem::absolute(file).lexically_normal();
  const std::string ending = '/' + (name.starts_with("res://") ? name.substr(6) : name);
  return whole.generic_string().ends_with(ending) ||
         (whole.parent_path() / whole.stem()).generic_string().ends_with(ending);
}

// Returns -1 if the place is on another map.
Index level_of_place(const LegendPlace& place, const Scene& scene, const Input& input, bool is_first_file) {
  const std::string start = cat("the legend's place at line ", place.rule.line);
  const auto is_named = [&](const Scene::Level& level) {
    return !level.name.empty() && (place.map == level.name || place.map == level.world + '/' + level.name);
  };
  if (const auto named = std::ranges::find_if(scene.levels, is_named); named != scene.levels.end())
    return named - scene.levels.begin();
  if (place.map.empty() ? is_first_file : !input.path().empty() && names_the_file(place.map, input.path())) {
    if (scene.levels.size() != 1)
      input.fail(start + R"( does not say which of its maps it is on; give it map = "NAME")");
    return 0;
  }
  std::vector<std::string> names{input.path().stem().string()};
  for (const Scene::Level& level : scene.levels) names.push_back(level.name);
  const std::string stem = std::filesystem::path(place.map).stem().string();
  for (const std::string& name : place.map.empty() ? std::vector<std::string>() : names) {
    const auto has_no_digit = [](const std::string& text) {
      return text.find_first_of("0123456789") == std::string::npos;
    };
    const bool is_a_typo = edit_distance(stem, name) == 0 || (is_near_miss(stem, name) && has_no_digit(stem + name));
    if (stem != name && is_a_typo && !input.find_beside(stem, input.extension()))
      input.fail(cat(start, " is on ", in_quotes(place.map), ", and there is no such map; did you mean ",
                     in_quotes(name), '?'));
  }
  return -1;
}

}  // namespace

Scene with_places(Scene scene, const Input& input, const Legend& legend, bool is_first_file) {
  for (Index number = 0; const LegendPlace& place : legend.places) {
    const Index level = level_of_place(place, scene, input, is_first_file);
    for (const Pos at : level < 0 ? std::vector<Pos>() : place.cells) {
      scene.objects.push_back({.thing = {.name = place.name},
                               .level = level,
                               .layer_corner = {},
                               .id = cat("place ", at),
                               .label = cat("the legend's place at line ", place.rule.line, " (", at, ')'),
                               .shapes = {},
                               .place = number,
                               .cell = at});
    }
    ++number;
  }
  return scene;
}

}  // namespace gridreach::detail
