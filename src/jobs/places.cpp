#include "jobs/places.hpp"

#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/source_file.hpp"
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

void GivenPlaces::read_file(Map& map) {
  if (file.empty()) return;
  const Input input(file);
  add(Sources{.runs = std::make_shared<SourceRuns>(read_sources(input, map))});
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
