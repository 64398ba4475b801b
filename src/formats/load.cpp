#include "formats/load.hpp"

#include <functional>
#include <mutex>

#include "formats/adjust.hpp"
#include "formats/ascii_grid.hpp"
#include "formats/foreign.hpp"
#include "formats/moving_ai.hpp"
#include "formats/raster_file.hpp"
#include "formats/ros.hpp"
#include "formats/table.hpp"
#include "formats/text_map.hpp"
#include "kernels/pack.hpp"
#include "kernels/threads.hpp"
#include "map/origin.hpp"
#include "map/words.hpp"

namespace gridreach {
namespace detail {
namespace {

Map read_text_format(const Input& input, const LoadOptions& options) {
  const std::string text = read_text(input);
  const std::vector<Line> lines = split_lines(text);
  if (lines.empty()) input.fail("there is no map in it; the file is empty or blank");
  const auto numbers = [&](const Reopen& open) { return read_raster(input, open(), open, options); };
  if (looks_like_ascii_grid(lines)) return numbers([&] { return read_ascii_grid(input, lines); });
  if (looks_like_ros_map(lines)) return read_ros_map(input, text, options);
  const bool moving_ai = looks_like_moving_ai(lines);
  const std::string extension = input.extension();
  if (!moving_ai && (extension == ".yaml" || extension == ".yml")) return read_ros_map(input, text, options);
  if (!moving_ai && (looks_like_table(lines) || ((extension == ".csv" || extension == ".tsv") &&
                                                 text.find_first_of(",;\t") != std::string::npos))) {
    return numbers([&] { return read_table(input, lines, !options.open.empty()); });
  }
  Map map = moving_ai ? read_moving_ai(input, lines) : read_text_map(input, lines);
  if (!options.open.empty()) input.warn("--open is for maps of numbers, and was not used on this map of characters");
  return map;
}

Map read_any_format(const Input& input, const LoadOptions& options) {
  if (options.band < 0) throw UsageError(cat("bands count from 1, so there is no band ", options.band));
  const Reopen open = [&] { return open_binary_raster(input, options.band); };
  std::unique_ptr<Raster> raster = open();
  if (!raster) refuse_foreign_format(input);
  Map map = raster ? read_raster(input, std::move(raster), open, options) : read_text_format(input, options);
  MapAccess::edit_origin(map).inputs = input.files_read();
  adjust(map, options);
  return map;
}

Terrain read_array(const ArrayView& array, const std::string& open, int threads) {
  require_shape(array.rows, array.cols);
  Terrain terrain;
  terrain.open = BitGrid::uninitialised(array.rows, array.cols);
  const int shares = share_count(threads, array.rows * array.cols);
  const Index strip_rows = rows_per_strip(array.rows, array.cols, shares);
  std::mutex mutex;
  const auto read_strip = [&](Index strip) {
    const Index first = strip * strip_rows;
    ArrayView part = array;
    part.first += first * array.row_stride;
    part.rows = std::min(strip_rows, array.rows - first);
    if (open.empty() && part.type.size == 1 && part.col_stride == 1) {
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(part.first);
      return pack_rows(bytes, part.rows, part.cols, part.row_stride, 0xFF, terrain.open.row(first));
    }
    ArrayRaster raster(part);
    const BitGrid voids = Classifier(raster, CellRule::choose({}, open), false).read(terrain.open, first, part.rows);
    if (!voids) return;
    const std::scoped_lock lock(mutex);
    if (!terrain.voids) terrain.voids = BitGrid(array.rows, array.cols, false);
    std::ranges::copy(voids.all(), terrain.voids.row(first));
  };
  parallel_for("reading", array.cols == 0 ? 0 : divide_up(array.rows, strip_rows), shares, std::cref(read_strip));
  return terrain;
}

}  // namespace

Map load_array(const ArrayView& array, const ArrayView* voids, const LoadOptions& options, int threads) {
  Terrain terrain = read_array(array, options.open, threads);
  if (voids != nullptr) {
    if (voids->rows != array.rows || voids->cols != array.cols) {
      throw UsageError(cat("the void mask is ", voids->rows, " x ", voids->cols, " and the map ", array.rows, " x ",
                           array.cols, "; they must have one shape"));
    }
    BitGrid mask = read_array(*voids, "", threads).open;
    terrain.open.remove(mask);
    if (terrain.voids) mask.add(terrain.voids);
    terrain.voids = std::move(mask);
  }
  Map map = MapAccess::from(std::move(terrain));
  adjust(map, options);
  return map;
}

}  // namespace detail

using namespace detail;

Map load(const std::filesystem::path& file, const LoadOptions& options) {
  const Input input(file);
  Map map = read_any_format(input, options);
  MapAccess::edit_origin(map).file = input.name();
  return map;
}

Map parse(std::string_view content, const LoadOptions& options) {
  return read_any_format(Input(std::string(content), "the text"), options);
}

}  // namespace gridreach
