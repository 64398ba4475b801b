#include "jobs/places.hpp"

#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/source_file.hpp"
#include "map/open_cells.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

void GivenPlaces::add(const GivenPlace& place) {
  if (const Pos* at = std::get_if<Pos>(&place)) return add(Sources{{*at}});
  others.push_back(place);
  std::ranges::stable_sort(others, {}, [](const GivenPlace& one) { return one.index(); });  // numbering order
}

void GivenPlaces::add(Sources more) {
  if (!cells) return (void)cells.emplace(std::move(more));
  std::ranges::copy(more.cells, std::back_inserter(cells->cells));
  cells->edge |= more.edge;
  if (more.runs) cells->runs = more.runs;
}

void GivenPlaces::read_file(Map& map, const SourceOptions& options, const char* role) {
  if (file.empty() && !options.id.empty())
    throw UsageError(
        cat(option("id"), " names a field of the file of sources, and there is no such file; leave it out"));
  if (file.empty()) return;
  const Input input = Input::of_data_set(file);
  add(Sources{.runs = std::make_shared<SourceRuns>(read_sources(input, map, options, role))});
  std::ranges::copy(input.files_read(), std::back_inserter(MapAccess::edit_origin(map).inputs));
}

std::optional<Sources> GivenPlaces::all_on(const Map& map) const {
  if (others.empty()) return cells;
  Sources all = cells.value_or(Sources());
  for (const GivenPlace& place : others) {
    const Point* point = std::get_if<Point>(&place);
    all.cells.push_back(point != nullptr ? map.position(*point) : locate(map, std::get<std::string>(place)));
  }
  return all;
}

std::optional<Sources> GivenPlaces::open_on(const Map& map, std::optional<double> snap, const char* role) const {
  if (!cells && others.empty()) return std::nullopt;
  Sources all = cells.value_or(Sources());
  const auto is_open = [&](Pos at) { return terrain_of(map).is_open(at); };
  const bool is_lone = !snap && all.cells.size() + others.size() <= 1;
  if (all.runs) {
    OpenCells patches(map, role, snap);
    patches.add_patches(*all.runs);
    all.runs = std::make_shared<SourceRuns>(std::move(patches).finish(""));
  }
  if (is_lone || (others.empty() && std::ranges::all_of(all.cells, is_open)))
    return GivenPlaces{all, others}.all_on(map);
  OpenCells singles(map, role, snap);
  for (const Pos at : std::exchange(all.cells, {})) singles.add({"", {{at}}}, 1);
  for (const GivenPlace& place : others) {
    const Point* point = std::get_if<Point>(&place);
    singles.add(
        point != nullptr ? Coverage{"", {}, {*point}} : Coverage{"", {{locate(map, std::get<std::string>(place))}}}, 1);
  }
  std::move(singles).finish("").for_each([&](Pos at, std::int32_t /*number*/) { all.cells.push_back(at); });
  return all;
}

std::vector<Pos> GivenPlaces::cells_on(const Map& map, std::optional<double> snap, const char* role,
                                       std::string_view name) const {
  const std::optional<Sources> all = open_on(map, snap, role);
  if (!all) return {};
  if (all->edge) throw UsageError(cat(option(name), " takes row,col here, and not the edge"));
  std::vector<Pos> found = all->cells;
  if (all->runs) all->runs->for_each([&](Pos at, std::int32_t /*number*/) { found.push_back(at); });
  if (found.empty()) throw UsageError(cat(option(name), " has no cell"));
  return found;
}

std::optional<Pos> GivenPlaces::one_on(const Map& map, std::string_view name) const {
  const std::optional<Sources> all = all_on(map);
  if (!all) return std::nullopt;
  if (all->edge || all->cells.size() != 1) {
    throw UsageError(cat("there is one ", name == "to" ? "goal" : "start", ", so give ", option(name),
                         " once, as row,col or as a point"));
  }
  return all->cells[0];
}

}  // namespace gridreach::detail
