#include "formats/raster/raster_scene.hpp"

#include <cmath>
#include <map>

#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/raster/no_data.hpp"
#include "formats/raster/pixels.hpp"
#include "formats/raster/value_set.hpp"

namespace gridreach::detail {

Scene scene_of_raster(const Input& input, Raster& raster, Shade shade) {
  constexpr std::size_t most_values = 1 << 17;
  const RasterInfo& info = raster.info();
  const bool colours = shade == Shade::colour && info.white && info.sample == Sample::u32;
  if (info.rows * info.cols > most_scene_cells) {
    input.fail(cat("at most ", most_scene_cells, " cells are read through a legend; use ", option("open"), " instead"));
  }
  GridLayer layer;
  std::vector<std::uint32_t>& cells = layer.patches.emplace_back(GridLayer::Patch{{}, info.cols, {}}).cells;
  const ValueSet no_data = no_data_values(info.no_data, info.sample);
  with_sample_type(info.sample, [&]<class T>(T) {
    std::map<T, std::uint32_t> kinds;
    const auto kind_of = [&](T value) {
      const auto [kind, added] = kinds.try_emplace(value, 0);
      if (!added || no_data.contains(value, info.sample)) return kind->second;
      if (kinds.size() > most_values)
        input.fail(cat("it has more than ", most_values, " distinct values, which is too many for a legend; use ",
                       option("open"), " instead"));
      Thing& thing = layer.things.emplace_back(Thing{.value = value, .precision = info.precision()});
      if (colours) {
        const std::uint32_t rgb = thing.colour.emplace(static_cast<std::uint32_t>(value));
        thing.value = luma(rgb);
      } else if (!info.white && !info.palette.empty() && static_cast<std::size_t>(value) < info.palette.size()) {
        thing.colour = info.palette[static_cast<std::size_t>(value)];
      }
      return kind->second = static_cast<std::uint32_t>(layer.things.size());
    };
    for (Index r = 0; r < info.rows && info.cols > 0; ++r) {
      progress("reading", static_cast<double>(r), static_cast<double>(info.rows));
      const RasterRow row = raster.next_row();
      for (Index c = 0; c < info.cols; ++c) {
        const T value = static_cast<const T*>(row.samples)[c];
        cells.push_back(std::isnan(static_cast<double>(value)) || (row.opaque != nullptr && row.opaque[c] == 0)
                            ? 0
                            : kind_of(value));
      }
    }
  });
  Scene scene = scene_of_layer(std::move(layer), info.rows, info.cols);
  scene.georeference = info.georeference;
  return scene;
}

}  // namespace gridreach::detail
