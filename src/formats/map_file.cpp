#include "formats/map_file.hpp"

#include <algorithm>

#include "formats/ascii_grid.hpp"
#include "formats/foreign.hpp"
#include "formats/moving_ai.hpp"
#include "formats/raster_file.hpp"
#include "formats/ros.hpp"
#include "formats/scene/sources.hpp"
#include "formats/table.hpp"
#include "formats/text_map.hpp"
#include "map/origin.hpp"
#include "map/words.hpp"

namespace gridreach::detail {

MapFile::MapFile(const Input& input, const LoadOptions& options, const Legend* legend)
    : input_(input), options_(options) {
  if (options.band < 0) throw UsageError(cat("bands count from 1, so there is no band ", options.band));
  first_opened_ = open_raster();
  if (first_opened_) return;
  refuse_foreign_format(input);
  text_ = read_text(input);
  lines_ = split_lines(text_);
  if (lines_.empty()) input.fail("there is no map in it; the file is empty or blank");
  format_ = find_text_format(legend);
}

MapFile::Format MapFile::find_text_format(const Legend* legend) const {
  if (looks_like_editor_file(text_)) return Format::editor;
  if (looks_like_ascii_grid(lines_)) return Format::ascii_grid;
  if (looks_like_moving_ai(lines_)) return Format::moving_ai;
  const std::string extension = input_.extension();
  if (looks_like_ros_map(lines_) || extension == ".yaml" || extension == ".yml") return Format::ros;
  const auto names_characters = [](const Rule& rule) { return !rule.characters.empty(); };
  const auto names_values = [](const Rule& rule) { return !rule.values.empty(); };
  if (legend != nullptr && std::ranges::any_of(legend->rules(), names_characters) &&
      std::ranges::none_of(legend->rules(), names_values)) {
    return Format::text_map;
  }
  const bool delimited =
      (extension == ".csv" || extension == ".tsv") && text_.find_first_of(",;\t") != std::string::npos;
  return delimited || looks_like_table(lines_) ? Format::table : Format::text_map;
}

std::unique_ptr<Raster> MapFile::open_raster(Shade shade) const {
  if (format_ == Format::ascii_grid) return read_ascii_grid(input_, lines_);
  if (format_ == Format::table) return read_table(input_, lines_, !options_.open.empty() || !options_.legend.empty());
  return open_binary_raster(input_, options_.band, shade);
}

Map MapFile::read_map() {
  if (format_ == Format::editor) {
    read_editor_file(input_, text_);  // a fault in the file is the first thing to say
    const std::string name = input_.path().empty() ? "FILE" : input_.name();
    input_.fail(
        cat("an editor's file needs a legend to say what its tiles and objects mean; draft one with 'gridreach legend ",
            name, " > legend.toml', and give it with --legend"));
  }
  if (format_ == Format::ros) return read_ros_map(input_, text_, options_);
  if (format_ != Format::moving_ai && format_ != Format::text_map) {
    return read_raster(
        input_, first_opened_ ? std::move(first_opened_) : open_raster(), [&] { return open_raster(); }, options_);
  }
  if (!options_.open.empty()) input_.warn("--open is for maps of numbers, and was not used on this map of characters");
  return format_ == Format::moving_ai ? read_moving_ai(input_, lines_) : read_text_map(input_, lines_);
}

Scene MapFile::read_scene(bool colours) {
  if (!options_.open.empty() && (format_ == Format::editor || format_ == Format::text_map))
    input_.warn("--open is for maps of numbers, and was not used");
  if (format_ == Format::editor) return read_editor_file(input_, text_);
  if (format_ == Format::text_map) {
    Scene scene = scene_of_characters(lines_);
    scene.fallback = text_map_defaults(input_, lines_);
    return scene;
  }
  if (format_ == Format::moving_ai || format_ == Format::ros || !options_.open.empty()) base_ = read_map();
  Scene scene;
  if (format_ == Format::moving_ai) {
    scene = scene_of_characters(moving_ai_rows(lines_, base_->rows()));
  } else {
    const std::optional<Input> image =
        format_ == Format::ros ? std::optional(open_ros_image(input_, text_)) : std::nullopt;
    const Shade shade = colours ? Shade::colour : Shade::luma;
    const std::unique_ptr<Raster> raster =
        image ? open_binary_raster(*image, options_.band, shade) : open_raster(shade);
    scene = scene_of_raster(input_, *raster, colours && raster->info().white && raster->info().sample == Sample::u32);
    world_ = raster->info().world;
  }
  std::vector<bool> is_void;
  for (const GridLayer::Patch& patch : scene.layers[0].patches) {
    for (const std::uint32_t kind : patch.cells) is_void.push_back(kind == 0);
  }
  scene.fallback = [base = base_, is_void = std::move(is_void)](Map& map, Pos at, bool) {
    if (!base && !is_void[at.row * map.cols() + at.col]) return false;
    map.set(at, base ? base->cell(at) : Cell::void_);
    return true;
  };
  return scene;
}

void MapFile::describe(Map& map) const {
  Origin& origin = MapAccess::edit_origin(map);
  origin.world = base_ ? origin_of(*base_).world : world_;
  origin.for_robots = base_ && origin_of(*base_).for_robots;
  origin.open_rule = "by the legend";
}

}  // namespace gridreach::detail
