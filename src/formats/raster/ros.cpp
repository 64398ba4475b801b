#include "formats/raster/ros.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>

#include "base/words.hpp"
#include "formats/foreign.hpp"
#include "formats/formats.hpp"
#include "formats/raster/raster_file.hpp"
#include "formats/raster/raster_scene.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {
namespace {

class RosYaml {
 public:
  RosYaml(const Input& input, const std::string& text) : input_(input) {
    if (text.size() > 1 << 20) input.fail("a ROS map's YAML of more than 1 MiB is not read");
    try {
      root_ = YAML::Load(text);
    } catch (const YAML::Exception& error) {
      input.fail(cat("line ", error.mark.line + 1, ", column ", error.mark.column + 1, ": this is not valid YAML (",
                     error.msg, ')'));
    }
    if (!root_.IsMap()) input.fail("a ROS map's YAML is a list of 'key: value' lines, and this is not");
  }

  [[nodiscard]] YAML::Node operator[](const char* key) const {
    if (!root_[key]) input_.fail(cat("this ROS map has no '", key, "'; add that line"));
    return root_[key];
  }
  [[noreturn]] void refuse(const char* key, std::string_view wanted) const {
    input_.fail(cat("line ", root_[key].Mark().line + 1, ": '", key, "' must be ", wanted));
  }
  void warn(const char* key, std::string_view what) const {
    input_.warn(cat("line ", root_[key].Mark().line + 1, ": ", what));
  }
  [[nodiscard]] Input image() const {
    if ((*this)["image"].Scalar().empty()) refuse("image", "the name of a picture");
    return input_.open_beside((*this)["image"].Scalar());
  }
  [[nodiscard]] std::string word(const char* key, const char* absent) const {
    return root_[key] ? lower_case(root_[key].Scalar()) : absent;
  }
  [[nodiscard]] double number(const char* key, double least, double most, std::string_view wanted) const {
    const auto value = to_number((*this)[key].Scalar());
    if (!value || !(*value >= least && *value <= most)) refuse(key, wanted);
    return *value;
  }

 private:
  const Input& input_;
  YAML::Node root_;
};

// The origin is the lower left corner of the picture, and y points up.
Georeference georeference_from_yaml(const RosYaml& yaml, Index rows) {
  const double size = yaml.number("resolution", 1e-12, 1e12, "the size of a cell in metres, such as 0.05");
  const YAML::Node origin = yaml["origin"];
  std::array<double, 3> pose{};
  for (std::size_t i = 0; i < 3; ++i) {
    pose[i] = origin.IsSequence() && origin.size() == 3 ? to_number(origin[i].Scalar()).value_or(NAN) : NAN;
    if (i == 2 && lower_case(origin[i].Scalar()).ends_with("nan")) {  // old versions of map_saver wrote this
      yaml.warn("origin", "the yaw in 'origin' is nan, and was taken as 0; write 0 there");
      pose[i] = 0;
    }
    if (!std::isfinite(pose[i])) yaml.refuse("origin", "[x, y, yaw]");
  }
  const double along = size * std::cos(pose[2]);
  const double across = size * std::sin(pose[2]);
  const auto height = static_cast<double>(rows);
  return {{pose[0] - height * across, along, across, pose[1] + height * along, across, -along}, "m"};
}

class WithoutAlpha : public Raster {
 public:
  explicit WithoutAlpha(std::unique_ptr<Raster> picture) : picture_(std::move(picture)) { info_ = picture_->info(); }
  RasterRow next_row() override { return {picture_->next_row().samples}; }

 private:
  std::unique_ptr<Raster> picture_;
};

// Applies the thresholds as Nav2's map server does: to 8-bit brightness, in single precision, and inclusively.
class Thresholds {
 public:
  explicit Thresholds(const RosYaml& yaml)
      : free_(static_cast<float>(yaml.number("free_thresh", 0, 1, "a number from 0 to 1"))),
        occupied_(static_cast<float>(yaml.number("occupied_thresh", 0, 1, "a number from 0 to 1"))) {
    const std::string mode = yaml.word("mode", "trinary");
    if (mode != "trinary" && mode != "scale" && mode != "raw") yaml.refuse("mode", "trinary, scale or raw");
    raw_ = mode == "raw";
    scaled_ = mode == "scale";
    const std::string negate = yaml.word("negate", "0");
    if (const std::optional<Index> number = to_integer(negate)) {
      negated_ = *number != 0;
    } else if (!YAML::convert<bool>::decode(YAML::Node(negate), negated_)) {
      yaml.refuse("negate", "0 or 1");
    }
  }

  [[nodiscard]] bool uses_alpha() const { return !raw_; }
  [[nodiscard]] bool frees_unknown_grey() const { return !scaled_ && classify(205) == Cell::open; }

  [[nodiscard]] Cell classify(Index brightness) const {
    const float share = static_cast<float>(brightness) / (raw_ ? 100.0F : 255.0F);
    const float occupancy = negated_ || raw_ ? share : 1 - share;
    if (occupancy > 1) return Cell::void_;
    if (raw_ && occupancy == 1) return Cell::wall;
    if (occupancy <= free_) return Cell::open;
    if (occupancy >= occupied_) return Cell::wall;
    return scaled_ ? Cell::open : Cell::void_;
  }

  [[nodiscard]] CellRule rule(Index white) const {
    CellRule rule{ValueSet({{-1, -1}}), {}, "free space", CellRule::Basis::settled};
    const auto cell = [&](Index value) { return classify((value * 255 + white / 2) / white); };
    for (Index low = 0, high = 0; low <= white; low = ++high) {
      while (high < white && cell(high + 1) == cell(low)) ++high;
      const ValueSet::Range range{low, high};
      if (cell(low) != Cell::wall) (cell(low) == Cell::open ? rule.open : rule.voids).add(range);
    }
    return rule;
  }

 private:
  float free_, occupied_;
  bool raw_ = false, scaled_ = false, negated_ = false;
};

}  // namespace

bool looks_like_ros_map(const Source& source) {
  if (source.input.extension() == ".yaml" || source.input.extension() == ".yml") return true;
  const std::span lines(source.lines);
  return std::ranges::any_of(lines.first(std::min<std::size_t>(lines.size(), 50)), [](const Line& line) {
    std::string start(line.text.substr(0, 100));
    std::erase_if(start, [](char c) { return is_blank(c) || c == '"' || c == '\'' || c == '{'; });
    return start.starts_with("image:") || start.starts_with("occupied_thresh:");
  });
}

Map read_ros_map(const Source& source) {
  const Input& input = source.input;
  const LoadOptions& options = source.options;
  if (options.values == Values::classes) input.fail("a ROS map has no classes; give its image instead");
  const RosYaml yaml(input, source.text);
  const Thresholds thresholds(yaml);
  const Input image = yaml.image();
  std::unique_ptr<Raster> raster = open_picture(image, options.band, Shade::opaque_luma);
  if (!raster) refuse_foreign_format(image);
  if (!raster || (!raster->info().white && raster->info().sample != Sample::u8)) {
    image.fail("a ROS map's image must be a picture; save it as PGM or PNG");
  }
  if (!thresholds.uses_alpha()) raster = std::make_unique<WithoutAlpha>(std::move(raster));
  const Georeference georeference = georeference_from_yaml(yaml, raster->info().rows);
  const double white = raster->info().white.value_or(255);
  const CellRule rule = options.open.empty()
                            ? thresholds.rule(static_cast<Index>(white))
                            : CellRule::choose(raster->info(), {.open = options.open, .values = Values::open});
  Map map = read_raster(image, *raster, rule, Surveys::Depth::for_masks, [&](const Classifier& classifier) {
    if (options.open.empty() && thresholds.frees_unknown_grey() && classifier.may_hold(white * 205 / 255)) {
      input.warn(
          "its free_thresh makes free space of grey 205, which usually means unknown; set free_thresh to 0.196 to keep "
          "it unknown");
    }
  });
  Origin& origin = MapAccess::edit_origin(map);
  origin.georeference = georeference;
  origin.for_robots = true;
  return map;
}

Scene read_ros_scene(const Source& source, Shade shade) {
  const Map by_thresholds = read_ros_map(source);
  const Input image = RosYaml(source.input, source.text).image();
  Scene scene = scene_of_raster(source.input, *open_picture(image, source.options.band, shade), shade);
  fall_back_on(scene, by_thresholds);
  return scene;
}

}  // namespace gridreach::detail
