#include "formats/scene/sources.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/pixels.hpp"
#include "formats/value_set.hpp"
#include "map/notify.hpp"
#include "map/words.hpp"

namespace gridreach::detail {
namespace {

Scene one_layer(GridLayer layer, Index rows, Index cols) {
  Scene scene;
  scene.levels.push_back({"", "", {0, 0, static_cast<double>(cols), static_cast<double>(rows)}});
  scene.layers.push_back(std::move(layer));
  return scene;
}

}  // namespace

Scene scene_of_characters(std::span<const Line> lines) {
  GridLayer layer;
  std::map<std::string_view, std::uint32_t> kinds;
  Index cols = 0;
  for (const Line& line : lines) {
    GridLayer::Patch patch{{0, static_cast<double>(layer.patches.size())}, 0, {}};
    for (std::string_view rest = line.text; !rest.empty(); ++patch.cols) {
      const auto [kind, added] = kinds.try_emplace(take_character(rest), kinds.size() + 1);
      if (added) layer.things.push_back({.character = std::string(kind->first)});
      patch.cells.push_back(kind->second);
    }
    cols = std::max(cols, patch.cols);
    layer.patches.push_back(std::move(patch));
  }
  return one_layer(std::move(layer), std::ssize(lines), cols);
}

Scene scene_of_raster(const Input& input, Raster& raster, bool colours) {
  constexpr std::size_t most_values = 1 << 17;
  const RasterInfo& info = raster.info();
  if (info.rows * info.cols > most_scene_cells) {
    input.fail(cat("at most ", most_scene_cells, " cells are read through a legend; use --open instead"));
  }
  GridLayer layer;
  std::vector<std::uint32_t>& cells = layer.patches.emplace_back(GridLayer::Patch{{}, info.cols, {}}).cells;
  const ValueSet no_data = info.no_data ? ValueSet({{*info.no_data, *info.no_data}}) : ValueSet();
  with_sample_type(info.sample, [&]<class T>(T) {
    std::map<T, std::uint32_t> kinds;
    const auto kind_of = [&](T value) {
      const auto [kind, added] = kinds.try_emplace(value, 0);
      if (!added || (info.no_data && !std::isnan(*info.no_data) && no_data.contains(value, info.sample)))
        return kind->second;
      if (kinds.size() > most_values)
        input.fail(cat("it has more than ", most_values,
                       " distinct values, which is too many for a legend; use --open instead"));
      Thing& thing = layer.things.emplace_back(Thing{.value = value, .single_precision = std::is_same_v<T, float>});
      if (colours) {
        const std::uint32_t rgb = thing.colour.emplace(static_cast<std::uint32_t>(value));
        thing.value = luma(rgb >> 16, rgb >> 8 & 255, rgb & 255);
      }
      return kind->second = static_cast<std::uint32_t>(layer.things.size());
    };
    for (Index r = 0; r < info.rows && info.cols > 0; ++r) {
      progress("reading", static_cast<double>(r), static_cast<double>(info.rows));
      const RasterRow row = raster.next_row();
      for (Index c = 0; c < info.cols; ++c) {
        const T value = static_cast<const T*>(row.samples)[c];
        cells.push_back(std::isnan(static_cast<double>(value)) || (row.opaque != nullptr && row.opaque[c] == 0)
                            ? 0
                            : kind_of(value));
      }
    }
  });
  return one_layer(std::move(layer), info.rows, info.cols);
}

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
    if (named || each_level || !level.placed) {
      groups.push_back({name, {i}});
      continue;
    }
    const auto [group, added] = joined.try_emplace({level.world, level.depth}, groups.size());
    if (added) groups.push_back({floor, {}});
    groups[group->second].levels.push_back(i);
  }
  if (groups.empty()) {
    input.fail(cat("it has no level ", in_quotes(wanted),
                   names[0].empty() ? "; only LDtk projects have levels" : "; its levels are " + list(names, 20)));
  }
  return groups;
}

}  // namespace gridreach::detail
