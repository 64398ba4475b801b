#include "formats/raster/load_array.hpp"

#include <atomic>
#include <functional>
#include <limits>
#include <mutex>

#include "base/notify.hpp"
#include "base/pack.hpp"
#include "base/spelling.hpp"
#include "base/threads.hpp"
#include "base/words.hpp"
#include "formats/adjust.hpp"
#include "formats/raster/classifier.hpp"

namespace gridreach::detail {
namespace {

// A quick look, which does not know what is void. Rows are looked at while they are in the cache.
bool has_negative_or_infinite(const void* samples, Sample sample, Index count) {
  return with_sample_type(sample, [&]<class T>(T) {
    const T* values = static_cast<const T*>(samples);
    if constexpr (std::is_floating_point_v<T>) {
      int found = 0;
      for (Index i = 0; i < count; ++i)
        found |= static_cast<int>(values[i] < 0) | static_cast<int>(values[i] > std::numeric_limits<T>::max());
      return found != 0;
    } else if constexpr (std::is_signed_v<T>) {
      std::make_unsigned_t<T> bits = 0;
      for (Index i = 0; i < count; ++i) bits |= static_cast<std::make_unsigned_t<T>>(values[i]);
      return static_cast<T>(bits) < 0;
    }
    return false;
  });
}

class WatchedArray : public ArrayRaster {
 public:
  WatchedArray(const ArrayView& view, std::atomic<bool>* found) : ArrayRaster(view), found_(found) {}
  RasterRow next_row() override {
    const RasterRow row = ArrayRaster::next_row();
    if (found_ != nullptr && !*found_ && has_negative_or_infinite(row.samples, info_.sample, info_.cols))
      *found_ = true;
    return row;
  }

 private:
  std::atomic<bool>* found_;
};

// Given `doubtful`, sets it if any value is negative or infinite.
Terrain read_array(const ArrayView& array, const LoadOptions& options, int threads,
                   std::atomic<bool>* doubtful = nullptr) {
  require_shape(array.rows, array.cols);
  Terrain terrain;
  terrain.open = BitGrid::uninitialised(array.rows, array.cols);
  const CellRule rule = CellRule::choose({}, options);
  CellNumbers numbers(rule.values, array.rows, array.cols, array.type.sample);
  const int shares = share_count(threads, array.rows * array.cols);
  const Index strip_rows = rows_per_strip(array.rows, array.cols, shares);
  std::mutex mutex;
  const auto read_strip = [&](Index strip) {
    const Index first = strip * strip_rows;
    ArrayView part = array;
    part.first += first * array.row_stride;
    part.rows = std::min(strip_rows, array.rows - first);
    if (rule.open.empty() && rule.values == Values::open && part.type.sample == Sample::u8 && part.col_stride == 1) {
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(part.first);
      return pack_rows(bytes, part.rows, part.cols, part.row_stride, 0xFF, terrain.open.row(first));
    }
    WatchedArray raster(part, doubtful);
    const BitGrid voids = Classifier(raster, rule, false).read(terrain.open, first, part.rows, numbers);
    if (!voids) return;
    const std::scoped_lock lock(mutex);
    if (!terrain.voids) terrain.voids = BitGrid(array.rows, array.cols, false);
    std::ranges::copy(voids.all(), terrain.voids.row(first));
  };
  parallel_for("reading", array.cols == 0 ? 0 : divide_up(array.rows, strip_rows), shares, std::cref(read_strip));
  std::move(numbers).give_to(terrain);
  return terrain;
}

}  // namespace

Signs signs_in(const ArrayView& array, const ArrayView* voids) {
  const BitGrid mask = voids != nullptr ? read_array(*voids, {}, 1).open : BitGrid();
  const auto has = [&](const std::string& values, const std::string& but_not) {
    BitGrid cells = read_array(array, {.open = values}, 1).open;
    if (mask) cells.remove(mask);
    if (!but_not.empty()) cells.remove(read_array(array, {.open = but_not}, 1).open);
    return std::ranges::any_of(cells.all(), [](Word word) { return word != 0; });
  };
  const bool negative_or_infinite = has("<0,inf", "");
  return {has(">0", negative_or_infinite ? "inf" : ""), negative_or_infinite};
}

void warn_of_signs(Signs signs) {
  if (!signs.positive || !signs.negative_or_infinite) return;
  warn(cat(
      "this array has negative or infinite values beside positive ones, and they were taken as open, like all that ",
      "is not 0; if they are walls, pass the mask (a > 0) & np.isfinite(a), or make a Map of it with ",
      option("open")));
}

Map load_array(const ArrayView& array, const ArrayView* voids, const LoadOptions& options, int threads, bool is_a_part,
               const std::optional<Georeference>& georeference) {
  std::atomic<bool> doubtful = false;
  const bool is_a_mask = options.open.empty() && options.values == Values::open;
  Terrain terrain = read_array(array, options, threads, is_a_mask && !is_a_part ? &doubtful : nullptr);
  if (voids != nullptr) {
    if (voids->rows != array.rows || voids->cols != array.cols) {
      throw UsageError(cat("the void mask is ", voids->rows, " x ", voids->cols, " and the map ", array.rows, " x ",
                           array.cols, "; they must have one shape"));
    }
    BitGrid mask = read_array(*voids, {}, threads).open;
    terrain.open.remove(mask);
    if (terrain.voids) mask.add(terrain.voids);
    terrain.voids = std::move(mask);
  }
  if (doubtful) warn_of_signs(signs_in(array, voids));
  Map map = MapAccess::from(std::move(terrain));
  if (georeference) MapAccess::edit_origin(map).georeference = georeference;
  adjust(map, options);
  return map;
}

Map from_numbers(std::span<const std::byte> numbers, char kind, std::size_t bytes_each, Pos shape,
                 const LoadOptions& options) {
  require_shape(shape.row, shape.col);
  const auto step = static_cast<Index>(bytes_each);
  const Index count = std::ssize(numbers) / step;
  if (count != shape.row * shape.col)
    throw UsageError(
        cat("a map of ", shape.row, " x ", shape.col, " needs ", shape.row * shape.col, " numbers, not ", count));
  if (options.band != 0 || !options.legend.empty() || !options.level.empty())
    throw UsageError("band, legend and level are options for a file, and this is an array");
  const std::optional<Sample> sample = sample_of(kind, bytes_each);
  if (!sample) throw UsageError(cat("an array cannot hold numbers of ", step, " bytes"));
  return load_array({numbers.data(), shape.row, shape.col, shape.col * step, step, {*sample, bytes_each, false}},
                    nullptr, options);
}

}  // namespace gridreach::detail
