#include "formats/legend/places.hpp"

#include <algorithm>
#include <filesystem>

#include <set>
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

Index level_called(const Scene& scene, const std::string& name) {
  const auto named = std::ranges::find_if(scene.levels, [&](const Scene::Level& level) {
    return !level.name.empty() && (name == level.name || name == level.world + '/' + level.name);
  });
  return named == scene.levels.end() ? -1 : named - scene.levels.begin();
}

// Returns -1 if the place is on another map.
Index level_of_place(const LegendPlace& place, const Scene& scene, const Input& input, bool is_first_file) {
  if (const Index level = level_called(scene, place.map); level >= 0) return level;
  if (place.map.empty() ? !is_first_file : !has_map_called(scene, input, place.map)) return -1;
  if (scene.levels.size() != 1)
    input.fail(cat("the legend's place at line ", place.rule.line,
                   R"( does not say which of its maps it is on; give it map = "NAME")"));
  return 0;
}

}  // namespace

bool has_map_called(const Scene& scene, const Input& input, const std::string& name) {
  return level_called(scene, name) >= 0 || (!input.path().empty() && names_the_file(name, input.path()));
}

// The levels of another project file are not known.
std::optional<std::string> fault_of_absent_map(const LegendPlace& place, const Scene& first, const Input& input) {
  std::set<std::string> known;
  for (const Scene::Level& level : first.levels) known.insert(level.name);
  known.erase("");
  const bool has_levels = !known.empty();
  bool has_other_projects = false;
  for (const std::filesystem::path file : input.names_beside()) {
    if (place.map == file.string() || place.map == file.stem().string()) return std::nullopt;
    if (file.extension() != input.path().extension()) continue;
    known.insert(file.stem().string());
    has_other_projects |= has_levels && file != input.path().filename();
  }
  const std::optional<std::string> nearest = nearest_spelling(std::filesystem::path(place.map).stem().string(), known);
  if (place.map.find('/') != std::string::npos || (has_other_projects && !nearest)) return std::nullopt;
  return cat("the legend's place at line ", place.rule.line, " is on ", in_quotes(place.map),
             ", and there is no such map",
             nearest ? did_you_mean(nearest) : "; if it is in another folder, write that folder before its name");
}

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
