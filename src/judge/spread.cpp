// SW Expert Academy 1953: in how many places in the tunnels can a fugitive be, L hours after going in?
#include <algorithm>
#include <array>

#include "gridreach/gridreach.hpp"
#include "judge/reader.hpp"
#include "map/words.hpp"

namespace gridreach::judge {
namespace {

using detail::cat;

Case read(Reader& reader) {
  const std::vector<Index> header = reader.numbers({{"N", 1}, {"M", 1}, {"R", 0}, {"C", 0}, {"L", 0}});
  if (header[2] >= header[0])
    reader.refuse_number(2, cat("R counts from 0, so it must be under N, which is ", header[0]));
  if (header[3] >= header[1])
    reader.refuse_number(3, cat("C counts from 0, so it must be under M, which is ", header[1]));
  Case made = reader.grid(header[0], header[1], {"01234567", "a tile from 0 to 7"}, true);
  made.start = {header[2], header[3]};
  made.time = header[4];
  return made;
}

std::string answer(const Case& problem, Index number) {
  constexpr std::array<Sides, 8> tiles{
      0, all_sides, north | south, east | west, north | east, east | south, south | west, north | west};
  std::vector<Sides> sides(problem.cells.size());
  std::ranges::transform(problem.cells, sides.begin(), [&](char tile) { return tiles[tile - '0']; });
  const Map map = Map::from_sides(sides, {}, problem.rows, problem.cols);
  Index places = 0;
  if (problem.at(problem.start) != '0' && problem.time > 0) {
    // The first hour goes on getting in.
    places = spread(map, {.sources = Sources{{problem.start}}, .steps = problem.time - 1, .distance = false}).reached();
  }
  return cat('#', number, ' ', places, '\n');
}

}  // namespace

const Problem spread_problem{"spread", "1953", true, read, answer};

}  // namespace gridreach::judge
