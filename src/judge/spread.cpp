// SW Expert Academy 1953: in how many places in the tunnels can a fugitive be, L hours after going in?
#include <algorithm>
#include <array>

#include "gridreach/gridreach.hpp"
#include "judge/reader.hpp"
#include "map/words.hpp"

namespace gridreach::judge {
namespace {

using namespace detail;

Case read_spread(Reader& reader) {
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

bool promised_spread(const Case& problem) {
  const auto [row, col] = problem.start;
  return row >= 0 && row < problem.rows && col >= 0 && col < problem.cols && problem.at(problem.start) != '0' &&
         problem.time >= 1 && problem.time <= 20;
}

std::string write_spread(const Case& problem) {
  return cat(problem.rows, ' ', problem.cols, ' ', problem.start.row, ' ', problem.start.col, ' ', problem.time, '\n',
             grid_text(problem, true));
}

Spread flee(const Case& problem, bool distance) {
  constexpr std::array<Sides, 8> tiles{
      0, all_sides, north | south, east | west, north | east, east | south, south | west, north | west};
  std::vector<Sides> sides(problem.cells.size());
  std::ranges::transform(problem.cells, sides.begin(), [&](char tile) { return tiles[tile - '0']; });
  const Map map = Map::from_sides(sides, {}, problem.rows, problem.cols);
  // The first hour goes on getting in.
  return spread(map, {.sources = Sources{{problem.start}}, .steps = problem.time - 1, .distance = distance});
}

std::string answer_spread(const Case& problem, Index number) {
  const bool enters = problem.at(problem.start) != '0' && problem.time > 0;
  return cat('#', number, ' ', enters ? flee(problem, false).reached() : 0, '\n');
}

Explanation explain_spread(const Case& problem, Pos /*at*/) {
  const Spread found = flee(problem, true);
  Picture picture = picture_of(Report(found));
  for (Index i = 0; i < std::ssize(problem.cells); ++i) {  // where they are many, crossings would be drawn as floor
    if (problem.cells[i] == '1')
      picture.glyphs.push_back({.kind = Glyph::Kind::sides,
                                .at = {i / problem.cols, i % problem.cols},
                                .enter = all_sides,
                                .exit = all_sides});
  }
  return {std::move(picture),
          cat("The first hour goes on getting in at ", problem.start, ", so L = ", problem.time, " leaves ",
              counted(problem.time - 1, "step"), ".\nA step needs both tiles to open toward each other. That reaches ",
              counted(found.reached(), "tile"), ", the start among them.\n")};
}

}  // namespace

const Problem spread_problem{"spread",      "1953",        5, 50, 50, promised_spread, write_spread, read_spread,
                             answer_spread, explain_spread};

}  // namespace gridreach::judge
