#include "formats/raster_file.hpp"

#include "formats/netpbm.hpp"
#include "formats/npy.hpp"
#include "formats/png.hpp"
#include "formats/tiff.hpp"
#include "map/origin.hpp"
#include "map/words.hpp"

namespace gridreach::detail {

std::unique_ptr<Raster> open_binary_raster(const Input& input, int band, Shade shade) {
  const std::string start = input.bytes(0, 16);
  if (looks_like_tiff(start)) return read_tiff(input, band);
  if (band > 1) input.fail(cat("there is no band ", band, "; only a TIFF has several"));
  if (start.starts_with(npy_signature)) return read_npy(input);
  if (start.starts_with(png_signature)) return read_png(input, shade);
  if (looks_like_netpbm(start)) return read_netpbm(input, shade);
  return nullptr;
}

void describe_raster(Origin& origin, const RasterInfo& info, const CellRule& rule) {
  origin.open_rule = rule.words + (info.skipped.empty() ? "" : " (passing over " + info.skipped + ")");
  origin.world = info.world;
}

Map read_raster(const Input& input, Raster& raster, const CellRule& rule,
                const std::function<void(const Classifier&)>& review) {
  const RasterInfo& info = raster.info();
  require_memory(static_cast<double>(info.rows) * static_cast<double>(words_for(info.cols)) * sizeof(Word),
                 cat(input.name(), ": a map of ", info.rows, " x ", info.cols));
  Classifier classifier(raster, rule, static_cast<bool>(review));
  Map map = MapAccess::from(classifier.read(info.rows));
  if (review) review(classifier);
  describe_raster(MapAccess::edit_origin(map), info, rule);
  return map;
}

Map read_raster(const Input& input, std::unique_ptr<Raster> raster, const Reopen& reopen, const LoadOptions& options) {
  std::optional<CellRule> better;
  const Map map = read_raster(input, *raster, CellRule::choose(raster->info(), options.open),
                              [&](const Classifier& classifier) { better = classifier.review(input); });
  raster.reset();
  return better ? read_raster(input, *reopen(), *better, {}) : map;
}

}  // namespace gridreach::detail
