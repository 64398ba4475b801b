#include "formats/load.hpp"

#include <functional>
#include <mutex>

#include "formats/classifier.hpp"
#include "formats/npy.hpp"
#include "formats/table.hpp"
#include "formats/text_map.hpp"
#include "kernels/pack.hpp"
#include "kernels/threads.hpp"
#include "map/origin.hpp"
#include "map/words.hpp"

namespace gridreach {
namespace detail {
namespace {

Map classify(const Input& input, const std::function<std::unique_ptr<Raster>()>& open, const LoadOptions& options) {
  std::unique_ptr<Raster> raster = open();
  CellRule rule = CellRule::choose(raster->info(), options.open);
  Classifier classifier(*raster, rule, true);
  Terrain terrain = classifier.read(raster->info().rows);
  if (const auto better = classifier.review(input)) {
    raster = open();
    rule = *better;
    terrain = Classifier(*raster, rule, false).read(raster->info().rows);
  }
  Map map = MapAccess::from(std::move(terrain));
  MapAccess::edit_origin(map).open_rule = rule.words;
  return map;
}

Map read_by_content(const Input& input, const LoadOptions& options) {
  if (input.bytes(0, 16).starts_with(npy_signature)) return classify(input, [&] { return read_npy(input); }, options);

  const std::string text = read_text(input);
  const std::vector<Line> lines = split_lines(text);
  if (lines.empty()) input.fail("there is no map in it; the file is empty or blank");
  if (looks_like_table(lines)) {
    return classify(input, [&] { return read_table(input, lines, !options.open.empty()); }, options);
  }
  Map map = read_text_map(input, lines);
  if (!options.open.empty()) input.warn("--open is for maps of numbers, and was not used on this text map");
  MapAccess::edit_origin(map).open_rule = "all but # and *";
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
  return MapAccess::from(std::move(terrain));
}

}  // namespace detail

using namespace detail;

Map load(const std::filesystem::path& file, const LoadOptions& options) {
  const Input input(file);
  Map map = read_by_content(input, options);
  Origin& origin = MapAccess::edit_origin(map);
  origin.file = input.name();
  origin.inputs.push_back(file == "-" ? "/dev/stdin" : std::filesystem::absolute(file).string());
  return map;
}

Map parse(std::string_view content, const LoadOptions& options) {
  return read_by_content(Input(std::string(content), "the text"), options);
}

}  // namespace gridreach
