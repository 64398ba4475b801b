// The connected open areas: runs of open cells, joined by union-find, in strips that are merged along their seams.
#include "gridreach/regions.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "kernels/labelling.hpp"
#include "map/words.hpp"
#include "questions/key_ring.hpp"

namespace gridreach {

using namespace detail;

Regions regions(const Map& map, const RegionsOptions& options) {
  Regions answer(map, options.connectivity);
  const Labelling labelling(ground_with(map, options.have), options.connectivity, options.threads);
  answer.sizes_ = labelling.sizes();
  if (options.labels) {
    answer.labels_ = with_cell_type(map.rows() * map.cols(), [&]<class T>(T) {
      return to_grid(labelling.paint<T>(std::identity()), map.rows(), map.cols());
    });
  }
  return answer;
}

Index Regions::open_cells() const { return std::reduce(sizes_.begin(), sizes_.end()); }

UInt128 Regions::sum_squares() const {
  UInt128 sum = 0;
  for (const Index size : sizes_) sum += static_cast<UInt128>(size) * static_cast<UInt128>(size);
  return sum;
}

std::vector<Index> Regions::largest_sizes(Index top) const {
  if (top < 0) throw UsageError(cat("top is how many to list, so it cannot be ", top));
  std::vector<Index> largest(std::min(top, count()));
  std::ranges::partial_sort_copy(sizes_, largest, std::greater<>());
  return largest;
}

}  // namespace gridreach
