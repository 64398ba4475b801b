// Baekjoon 16946: for each wall, the size of the area that breaking it would join, modulo 10.
#include <algorithm>

#include "formats/row_writer.hpp"
#include "gridreach/gridreach.hpp"
#include "judge/reader.hpp"
#include "kernels/pack.hpp"
#include "questions/insights.hpp"

namespace gridreach::judge {
namespace {

using namespace detail;

Case read_breach(Reader& reader) {
  const std::vector<Index> size = reader.numbers({{"N", 1}, {"M", 1}});
  return reader.grid(size[0], size[1], {"01", "0 or 1"}, false);
}

std::string write_breach(const Case& problem) {
  return cat(problem.rows, ' ', problem.cols, '\n', grid_text(problem, false));
}

Breach judge_walls(const Case& problem) {
  const Index cols = problem.cols;
  Terrain terrain;
  terrain.open = BitGrid::uninitialised(problem.rows, cols);
  const auto* cells = reinterpret_cast<const std::uint8_t*>(problem.cells.data());
  for (Index row = 0; row < problem.rows; ++row)
    pack_between(cells + row * cols, cols, '0', '0', terrain.open.row(row));
  return breach(MapAccess::from(std::move(terrain)));
}

std::string answer_breach(const Case& problem, Index /*number*/) {
  const Index cols = problem.cols;
  const Grid joined = judge_walls(problem).joined();

  std::string output(problem.rows * (cols + 1), '\n');
  with_numbers(joined.type(), joined.data(), [&]<class T>(const T* sizes) {
    using Unsigned = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    for (Index row = 0; row < problem.rows; ++row) {
      std::transform(sizes + row * cols, sizes + (row + 1) * cols, output.data() + row * (cols + 1),
                     [](T size) { return static_cast<char>('0' + static_cast<Unsigned>(size) % 10); });
    }
  });
  return output;
}

Explanation explain_breach(const Case& problem, Pos at) {
  const Breach found = judge_walls(problem);
  Explanation why{picture_of(Report(found, {.top = 0})), {}};
  if (at.row < 0) at = found.walls() > 0 ? found.top(1)[0].at : Pos{};
  if (!found.map().contains(at)) {
    why.words = cat("The output is ", counted(problem.rows, "line"), " of ", counted(problem.cols, "digit"),
                    ", with nothing between them.\n");
    return why;
  }
  why.picture.pins = {{at, "", ""}};
  why.picture.pins_are = "the cell explained below";
  if (problem.at(at) == '0') {
    why.words = cat("The cell at ", at, " is open, so its digit is 0. Digits have nothing between them.\n");
    return why;
  }
  const WallSets sets = wall_sets(found);
  std::vector<std::string> regions;
  std::string sum = "1";
  for (const Region& region : sets.sets[sets.grid.at(at)]) {
    regions.push_back(cat("region ", region.label, " (", counted(region.size, "cell"), ')'));
    sum += cat(" + ", region.size);
  }
  const Index joined = found.joined().at(at);
  why.words = regions.empty() ? cat("The wall at ", at, " touches no open cell, so it counts only itself: 1.\n")
                              : cat("The wall at ", at, " touches ", list(regions),
                                    ".\nThe wall itself and each region count once: ", sum, " = ", joined,
                                    joined < 10 ? "" : cat(", whose last digit is ", joined % 10), ".\n");
  return why;
}

}  // namespace

const Problem breach_problem{
    "breach",      "16946",       1, 1000, 1, [](const Case&) { return true; }, write_breach, read_breach,
    answer_breach, explain_breach};

}  // namespace gridreach::judge
