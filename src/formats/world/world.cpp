#include "formats/world/world.hpp"

#include <algorithm>
#include <cmath>

#include "base/words.hpp"

namespace gridreach::detail {
namespace {

bool has_chart(const World& world, const Chart* chart) {
  return std::ranges::count(world.parts, chart, &World::Part::chart) > 0;
}

void place(const Input& input, World& world, Chart* chart, Pos at) {
  world.parts.push_back({chart, at});
  const Map& map = chart->sheet.map;
  world.shape = {std::max(world.shape.row, at.row + map.rows()), std::max(world.shape.col, at.col + map.cols())};
  if (static_cast<double>(world.shape.row) * static_cast<double>(world.shape.col) > most_scene_cells) {
    input.fail(cat("with ", chart->document.input.name(), ", the bounding box of its maps is ", world.shape.row, " x ",
                   world.shape.col, " cells, and at most ", most_scene_cells, " are read through a legend"));
  }
}

// A row of void separates it from the map above.
void place_below(const Input& input, World& world, Chart* chart) {
  place(input, world, chart, {world.shape.row + 1, 0});
}

// Adds every map that can be reached by links from the parts at index `first` and later.
void follow_links(Atlas& atlas, World& world, std::size_t first) {
  for (std::size_t i = first; i < world.parts.size(); ++i) {
    for (const Chart::Crossing& crossing : atlas.crossings(*world.parts[i].chart)) {
      if (crossing.to != nullptr && !has_chart(world, crossing.to))
        place_below(atlas.first().input, world, crossing.to);
    }
  }
}

// A link in either direction puts two levels of a project in the same world.
void add_levels_that_lead_here(Atlas& atlas, World& world) {
  const auto leads_here = [&](const Chart::Crossing& crossing) { return has_chart(world, crossing.to); };
  for (std::size_t before = 0; before < world.parts.size();) {
    before = world.parts.size();
    for (Chart* chart : atlas.first().charts) {
      const auto leads_to_a_level_here = [&](const Chart::Crossing& crossing) {
        return crossing.to != nullptr && &crossing.to->document == &atlas.first() && leads_here(crossing);
      };
      if (has_chart(world, chart) || std::ranges::none_of(atlas.crossings(*chart), leads_to_a_level_here)) continue;
      place_below(atlas.first().input, world, chart);
      follow_links(atlas, world, world.parts.size() - 1);
    }
  }
}

Chart* chart_of_member(Atlas& atlas, const Scene::Member& member) {
  const Document& map = atlas.open(atlas.first(), member.file);
  const auto refuse = [&](const char* why) { atlas.first().input.fail(cat("its map ", in_quotes(member.file), why)); };
  if (map.charts.size() != 1) refuse(" is not a single map; list only Tiled maps in a world");
  if (map.scene.is_isometric)
    refuse(" is isometric, and only orthogonal maps are laid side by side; join them by links");
  return map.charts[0];
}

// `boxes` are the boxes of the parts, in the editor's units.
void refuse_closed_gaps(const Input& input, const World& world, const std::vector<Box>& boxes) {
  const auto cells_of = [&](std::size_t i) {
    const auto& [chart, at] = world.parts[i];
    return CellRange{at, {at.row + chart->sheet.map.rows(), at.col + chart->sheet.map.cols()}};
  };
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!is_gap_closed(cells_of(i), cells_of(j), boxes[i], boxes[j])) continue;
      input.fail(cat("its maps ", world.parts[j].chart->document.name, " and ", world.parts[i].chart->document.name,
                     " are less than a tile apart, so they may or may not be joined; move them onto one grid"));
    }
  }
}

// The maps of a Tiled world, at their positions.
World lay_out_members(Atlas& atlas) {
  const Input& input = atlas.first().input;
  std::vector<std::pair<Chart*, Point>> corners;
  Point least{HUGE_VAL, HUGE_VAL};
  for (const Scene::Member& member : atlas.first().scene.members) {
    Chart* chart = chart_of_member(atlas, member);
    const Point corner = member.at + chart->sheet.grid.corner();
    const auto is_the_same = [&](const auto& other) {
      return other.first == chart && other.second.x == corner.x && other.second.y == corner.y;
    };
    if (std::ranges::any_of(corners, is_the_same)) continue;
    corners.emplace_back(chart, corner);
    least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
  }
  World world;
  std::vector<Box> boxes;
  const Point cell = corners[0].first->sheet.grid.cell();
  for (const auto& [chart, corner] : corners) {
    const Point own = chart->sheet.grid.cell();
    if (own.x != cell.x || own.y != cell.y) {
      input.fail(cat("its map ", chart->document.name, " has tiles of ", own.x, " x ", own.y, ", and ",
                     corners[0].first->document.name, " of ", cell.x, " x ", cell.y, "; a world needs one size"));
    }
    const Point cells{std::min((corner.x - least.x) / cell.x, 0x1p40), std::min((corner.y - least.y) / cell.y, 0x1p40)};
    const Map& map = chart->sheet.map;
    boxes.push_back(
        {corner.x, corner.y, static_cast<double>(map.cols()) * cell.x, static_cast<double>(map.rows()) * cell.y});
    place(input, world, chart, {std::llround(cells.y), std::llround(cells.x)});
  }
  world.positioned_count = world.parts.size();
  refuse_closed_gaps(input, world, boxes);
  return world;
}

}  // namespace

std::string words_for_editors_cells(const World& world) {
  const Chart& chart = *world.parts[0].chart;
  if (world.parts.size() > 1 || !chart.document.scene.is_unbounded) return "";
  const Pos origin = chart.sheet.grid.origin_of_level(0);
  return origin == Pos()
             ? ""
             : cat(" (its cell 0,0 is ", Pos{-origin.row, -origin.col}, " in the editor and in the legend)");
}

std::vector<World> find_worlds(Atlas& atlas) {
  std::vector<World> worlds;
  if (!atlas.first().scene.members.empty()) follow_links(atlas, worlds.emplace_back(lay_out_members(atlas)), 0);
  for (Chart* chart : atlas.first().charts) {
    if (std::ranges::any_of(worlds, [&](const World& world) { return has_chart(world, chart); })) continue;
    World& world = worlds.emplace_back(World{.parts = {}, .positioned_count = 1, .name = chart->group.name});
    place(atlas.first().input, world, chart, {0, 0});
    follow_links(atlas, world, 0);
    add_levels_that_lead_here(atlas, world);
  }
  if (worlds.size() == 1 && atlas.first().charts.size() > 1) worlds[0].name.clear();
  return worlds;
}

}  // namespace gridreach::detail
