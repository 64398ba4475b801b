#include "formats/formats.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/editors/editor_file.hpp"
#include "formats/foreign.hpp"
#include "formats/gis.hpp"
#include "formats/godot/godot.hpp"
#include "formats/raster/ascii_grid.hpp"
#include "formats/raster/gdal.hpp"
#include "formats/raster/netpbm.hpp"
#include "formats/raster/npy.hpp"
#include "formats/raster/png.hpp"
#include "formats/raster/raster_file.hpp"
#include "formats/raster/raster_scene.hpp"
#include "formats/raster/real_values.hpp"
#include "formats/raster/ros.hpp"
#include "formats/raster/tiff.hpp"
#include "formats/source.hpp"
#include "formats/text/moving_ai.hpp"
#include "formats/text/table.hpp"
#include "formats/text/text_map.hpp"
#include "map/volume_rules.hpp"

namespace gridreach::detail {
namespace {

// Formats that have the same kind of detector are tried in this order.
constexpr std::array all_formats{
    Format{.by_header = looks_like_editor_file, .to_map = refuse_editor_file, .to_scene = read_editor_file},
    Format{.by_header = looks_like_godot_scene, .to_map = refuse_godot_scene, .to_scene = read_godot_scene},
    Format{.by_first_bytes = looks_like_npy, .open_raster = read_npy, .extensions = {".npy"}, .open_writer = write_npy},
    Format{.by_guess = looks_like_table,
           .open_raster = read_table,
           .has_labels = true,
           .extensions = {".csv"},
           .open_writer = write_csv},
    Format{.by_first_bytes = looks_like_tiff,
           .open_raster = read_tiff,
           .has_bands = true,
           .has_pages = true,
           .sidecars = Sidecars::all,
           .extensions = {".tif", ".tiff"},
           .open_writer = write_tiff},
    Format{.by_first_bytes = looks_like_png, .open_raster = read_png, .sidecars = Sidecars::all},
    Format{.by_first_bytes = looks_like_netpbm, .open_raster = read_netpbm, .sidecars = Sidecars::all},
    Format{.by_header = looks_like_ascii_grid,
           .open_raster = read_ascii_grid,
           .sidecars = Sidecars::mask_and_scale,
           .extensions = {".asc"},
           .open_writer = write_ascii_grid},
    Format{.by_header = looks_like_moving_ai, .to_map = read_moving_ai, .to_scene = read_moving_ai_scene},
    Format{.by_header = looks_like_ros_map, .to_map = read_ros_map, .to_scene = read_ros_scene},
    Format{.by_guess = [](const Source&) { return true; }, .to_map = read_text_map, .to_scene = read_text_scene},
};

constexpr Format gdal_format{.open_raster = read_with_gdal, .has_bands = true};

template <class Test, class Evidence>
const Format* first_format(Test Format::* way, const Evidence& evidence) {
  for (const Format& format : all_formats) {
    if (format.*way != nullptr && (format.*way)(evidence)) return &format;
  }
  return nullptr;
}

const Format* find_binary_format(const Input& input, int band) {
  if (band < 0) throw UsageError(cat("bands count from 1, so there is no band ", band));
  const Format* format = first_format(&Format::by_first_bytes, input.bytes(0, 16));
  const bool needs_codec =
      format != nullptr && format->open_raster == read_tiff && !input.path().empty() && needs_another_codec(input);
  if (format == nullptr ? is_for_gdal(input) : needs_codec && find_gis() != nullptr) format = &gdal_format;
  if (band > 1 && (format == nullptr || !format->has_bands)) {
    input.fail(cat("there is no band ", band, "; this format has only one"));
  }
  return format;
}

const Format& with_options_validated(const Format* format, const Source& source) {
  if (!format->has_labels && (source.options.header || source.options.index)) {
    throw UsageError(cat(source.input.name(), ": ", option(source.options.header ? "header" : "index"),
                         " is for a table of numbers, and this file is not one; leave it out"));
  }
  if (source.options.page < 0) throw UsageError(cat("pages count from 1, so there is no page ", source.options.page));
  if (!format->has_pages && source.options.page > 0)
    throw UsageError(
        cat(source.input.name(), ": ", option("page"), " is for a TIFF, and this file is not one; leave it out"));
  return *format;
}

std::unique_ptr<Raster> open_as_stored(const Format& format, const Source& source, Shade shade) {
  std::unique_ptr<Raster> raster = format.open_raster(source, shade);
  if (const auto& volume = raster->info().volume; volume && !source.takes_volumes)
    source.input.fail(refusal_of_volume(volume->shape));
  return raster;
}

void require_one_number_a_cell(const Source& source, const RasterInfo& info) {
  const bool has_colours = info.samples_are == Samples::colours;
  if (has_colours && source.options.values == Values::classes && info.white > 255)
    source.input.fail("its colours have 16 bits a channel, and classes are read from 8; save it with 8");
  const bool wants_numbers = source.wants_stored_numbers || source.options.band > 0 || info.scale != 1 ||
                             info.offset != 0 || (source.options.values == Values::costs && info.georeference);
  if (has_colours && wants_numbers)
    source.input.fail(
        "it is a picture in colour, so a cell has no single value; save it in grey, or as a TIFF of one band");
}

}  // namespace

std::unique_ptr<Raster> Format::open(const Source& source, Shade shade) const {
  const LoadOptions& options = source.options;
  const auto open_as = [&](Shade one) { return with_sidecars(open_as_stored(*this, source, one), source, sidecars); };
  const bool names_numbers = !options.open.empty() || options.values || !options.legend.empty();
  if (!names_numbers && options.band == 0) return with_scale_applied(open_as(shade));
  std::unique_ptr<Raster> raster = open_as(Shade::stored);
  const RasterInfo& info = raster->info();
  require_one_number_a_cell(source, info);
  // For a georeferenced picture with a palette, a GIS shows the palette indices as the values.
  const bool is_picture = info.white || !info.palette.empty();
  const bool keeps_numbers = !is_picture || source.wants_stored_numbers || options.values == Values::classes ||
                             (names_numbers && !info.palette.empty() && info.georeference);
  if (keeps_numbers) return with_scale_applied(std::move(raster));
  raster.reset();
  return with_scale_applied(open_as(shade));
}

Map Format::read_map(const Source& source) const {
  if (open_raster == nullptr && source.options.values == Values::costs) {
    source.input.fail(cat(option("values", "costs"),
                          " is for a grid of numbers, and this file is not one; give its costs in a legend",
                          ", as cost = 5"));
  }
  if (open_raster == nullptr && source.options.values == Values::classes)
    source.input.fail(cat(option("values", "classes"), " is for a grid of numbers or a picture, and this is neither"));
  if (open_raster == nullptr) return to_map(source);
  return read_raster(source, [&] { return open(source); });
}

Scene Format::read_scene(const Source& source, Shade shade) const {
  if (open_raster == nullptr) return to_scene(source, shade);
  const std::optional<Map> default_map = source.options.open.empty() ? std::nullopt : std::optional(read_map(source));
  const std::unique_ptr<Raster> raster = open(source, shade);
  Scene scene = scene_of_raster(source.input, *raster, shade);

  fall_back_on(scene, default_map);
  return scene;
}

const Format& find_format(Source& source) {
  if (const Format* binary = find_binary_format(source.input, source.options.band))
    return with_options_validated(binary, source);
  refuse_foreign_format(source.input);
  source.text = read_text(source.input);
  source.lines = split_lines(source.text);
  if (source.lines.empty()) source.input.fail("the file is empty or blank");
  if (!source.drawn_by_legend && source.lines[0].text.starts_with("```") && source.lines.back().text == "```")
    source.input.fail(cat("line ", source.lines[0].number, " is a Markdown fence; remove it, and the one at the end"));
  const Format* headed = first_format(&Format::by_header, source);
  return with_options_validated(headed != nullptr ? headed : first_format(&Format::by_guess, source), source);
}

bool is_built_in_raster(const Input& input) {
  return first_format(&Format::by_first_bytes, input.bytes(0, 16)) != nullptr;
}

std::unique_ptr<Raster> open_binary_raster(const Input& input, const LoadOptions& options, bool takes_volumes) {
  const Format* format = find_binary_format(input, options.band);
  Source source(input, options);
  source.takes_volumes = takes_volumes;
  return format != nullptr ? with_options_validated(format, source).open(source) : nullptr;
}

std::unique_ptr<Raster> open_picture(const Input& input, int band, Shade shade) {
  const Format* format = find_binary_format(input, band);
  const LoadOptions band_alone{.band = band};
  return format != nullptr ? open_as_stored(*format, {input, band_alone}, shade) : nullptr;
}

const Format* find_output_format(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  for (const Format& format : all_formats) {
    if (!extension.empty() && std::ranges::count(format.extensions, extension) > 0) return &format;
  }
  return nullptr;
}

std::vector<std::string_view> output_extensions() {
  std::vector<std::string_view> all;
  for (const Format& format : all_formats) all.insert(all.end(), format.extensions.begin(), format.extensions.end());
  std::erase(all, "");
  return all;
}

void refuse_options_for_numbers(const Source& source) {
  if (source.options.open.empty() && source.options.band == 0) return;
  throw UsageError(cat(source.input.name(), ": ", option(source.options.open.empty() ? "band" : "open"),
                       " is for a grid of numbers, and this file is not one; leave it out"));
}

}  // namespace gridreach::detail
