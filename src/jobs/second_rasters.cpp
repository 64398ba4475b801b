#include "jobs/second_rasters.hpp"

#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "formats/formats.hpp"
#include "formats/raster/pixels.hpp"
#include "formats/raster/raster_file.hpp"
#include "formats/source_file.hpp"
#include "formats/vector/features.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {
namespace {

Map read_second_raster(const Input& input, const char* name, const LoadOptions& options, Pos shape) {
  Source source(input, options);
  source.wants_stored_numbers = options.values == Values::costs;
  source.shape = shape;
  const Format& format = find_format(source);
  if (format.open_raster == nullptr)
    input.fail(cat(option(name), " takes a grid of numbers or a picture, and this is neither"));
  std::vector<std::string> warnings;
  const WarningLog log(warnings);
  Map second = format.read_map(source);
  Origin& origin = MapAccess::edit_origin(second);
  origin.file = input.name();
  origin.inputs = input.files_read();
  origin.warnings = warnings;
  return second;
}

Map as_input_of(Map& map, const Map& second) {
  std::ranges::copy(origin_of(second).inputs, std::back_inserter(MapAccess::edit_origin(map).inputs));
  std::ranges::copy(origin_of(second).warnings, std::back_inserter(MapAccess::edit_origin(map).warnings));
  return second;
}

}  // namespace

LoadOptions options_for_allowed(const Input& input) {
  LoadOptions options{.open = ">0", .values = Values::open};
  const std::unique_ptr<Raster> raster = open_binary_raster(input, options);
  if (!raster) return options;
  const RasterInfo& info = raster->info();
  if (info.samples_are == Samples::inverted || (info.white && !info.palette.empty() && luma(info.palette[0]) != 0)) {
    input.fail(cat("its palette does not show 0 as black, so it is unclear which cells are meant for ",
                   option("allowed"), "; save it as 8-bit grey, with 0 where walls must stay"));
  }
  return options;
}

Map read_allowed(const Input& input, Pos shape) {
  return read_second_raster(input, "allowed", options_for_allowed(input), shape);
}

std::optional<Map> read_allowed_features(const Input& input, const GridPlace& map) {
  std::optional<Layer> layer = is_built_in_raster(input) ? std::nullopt : read_vector_file(input, "");
  if (!layer) return std::nullopt;
  Map mask = mask_of(input, std::move(*layer), map);
  MapAccess::edit_origin(mask).file = input.name();
  MapAccess::edit_origin(mask).inputs = input.files_read();
  return mask;
}

std::optional<Map> read_allowed_for(Map& map, const std::filesystem::path& file) {
  if (file.empty()) return std::nullopt;
  const Input input = Input::of_data_set(file);
  const std::optional<Map> of_features = read_allowed_features(input, place_of(map));
  return as_input_of(map, of_features ? *of_features : read_allowed(input, {map.rows(), map.cols()}));
}

std::optional<Map> read_prices_for(Map& map, const std::filesystem::path& file) {
  if (file.empty()) return std::nullopt;
  return as_input_of(
      map, read_second_raster(Input::of_data_set(file), "prices", {.values = Values::costs}, {map.rows(), map.cols()}));
}

}  // namespace gridreach::detail
