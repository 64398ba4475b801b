#include "formats/legend/level_groups.hpp"

#include <algorithm>
#include <map>

#include "base/words.hpp"

namespace gridreach::detail {

std::vector<LevelGroup> group_levels(const Input& input, const Scene& scene, const std::string& wanted,
                                     bool each_level) {
  std::vector<LevelGroup> groups;
  std::map<std::pair<std::string, Index>, std::size_t> joined;
  std::vector<std::string> names;
  const auto differs = [&](auto member) {
    return std::ranges::any_of(scene.levels,
                               [&](const Scene::Level& level) { return level.*member != scene.levels[0].*member; });
  };
  const bool many_worlds = differs(&Scene::Level::world);
  const bool many_depths = differs(&Scene::Level::depth);
  for (Index i = 0; i < std::ssize(scene.levels); ++i) {
    const Scene::Level& level = scene.levels[i];
    const std::string& name = names.emplace_back(many_worlds ? level.world + '/' + level.name : level.name);
    const std::string floor =
        (many_worlds ? level.world : "") + (many_depths ? cat(many_worlds ? "/" : "", "depth ", level.depth) : "");
    const bool named = !wanted.empty() && (wanted == level.name || wanted == name);
    if (!wanted.empty() && !named && wanted != level.world && wanted != floor) continue;
    if (named || each_level || !level.has_position) {
      groups.push_back({name, {i}});
      continue;
    }
    const auto [group, added] = joined.try_emplace({level.world, level.depth}, groups.size());
    if (added) groups.push_back({floor, {}});
    groups[group->second].levels.push_back(i);
  }
  if (groups.empty()) {
    input.fail(cat("it has no level ", in_quotes(wanted),
                   names[0].empty() ? "; only LDtk projects and Sokoban packs have levels"
                                    : "; its levels are " + list(names, 20)));
  }
  return groups;
}

}  // namespace gridreach::detail
