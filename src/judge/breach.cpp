// Baekjoon 16946: for each wall, the size of the area that breaking it would join, modulo 10.
#include <algorithm>

#include "formats/row_writer.hpp"
#include "gridreach/gridreach.hpp"
#include "judge/reader.hpp"
#include "kernels/pack.hpp"

namespace gridreach::judge {
namespace {

using namespace detail;

Case read(Reader& reader) {
  const std::vector<Index> size = reader.numbers({{"N", 1}, {"M", 1}});
  return reader.grid(size[0], size[1], {"01", "0 or 1"}, false);
}

std::string answer(const Case& problem, Index /*number*/) {
  const Index cols = problem.cols;
  Terrain terrain;
  terrain.open = BitGrid::uninitialised(problem.rows, cols);
  const auto* cells = reinterpret_cast<const std::uint8_t*>(problem.cells.data());
  for (Index row = 0; row < problem.rows; ++row)
    pack_between(cells + row * cols, cols, '0', '0', terrain.open.row(row));
  const Grid joined = breach(MapAccess::from(std::move(terrain))).joined();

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

}  // namespace

const Problem breach_problem{"breach", "16946", false, read, answer};

}  // namespace gridreach::judge
