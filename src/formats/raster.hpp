// A raster is a grid of numbers, read one row at a time. Every numeric format implements this interface.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/number.hpp"
#include "map/georeference.hpp"
#include "map/second_map.hpp"
#include "map/spacing.hpp"
#include "map/volume_shape.hpp"

namespace gridreach::detail {

enum class Sample : std::uint8_t {
  u8,
  i8,
  u16,
  i16,
  u32,
  i32,
  u64,
  i64,
  f32,
  f64,
  extended
};  ///< the last is NumPy's longdouble

/// Calls `visit` with a zero of the sample's type.
template <class Visit>
auto with_sample_type(Sample sample, const Visit& visit) {
  switch (sample) {  // NOLINT(bugprone-branch-clone): each branch has another type
    case Sample::u8:
      return visit(std::uint8_t{});
    case Sample::i8:
      return visit(std::int8_t{});
    case Sample::u16:
      return visit(std::uint16_t{});
    case Sample::i16:
      return visit(std::int16_t{});
    case Sample::u32:
      return visit(std::uint32_t{});
    case Sample::i32:
      return visit(std::int32_t{});
    case Sample::u64:
      return visit(std::uint64_t{});
    case Sample::i64:
      return visit(std::int64_t{});
    case Sample::f32:
      return visit(float{});
    case Sample::f64:
      return visit(double{});
    default:
      return visit(0.0L);
  }
}

/// `kind` is NumPy's: 'u', 'i' or 'f'.
std::optional<Sample> sample_of(char kind, std::size_t bytes);

/// How a picture's pixel is converted to a sample.
enum class Shade : std::uint8_t {
  luma,         ///< brightness by ITU-R BT.601; only a fully transparent pixel is void
  opaque_luma,  ///< the same, but any pixel that is not fully opaque is void, as in ROS
  colour,       ///< 0xRRGGBB
  stored,       ///< the stored grey level or palette index; for other pictures, the colour
};

/// The precision to which a user's number is rounded before comparing, so that 0.1 matches a float stored as 0.1.
enum class Precision : std::uint8_t { exact, single, half };

/// How the samples relate to the numbers stored in the file, which are what a GIS shows.
enum class Samples : std::uint8_t { as_stored, inverted, shaded, colours };

/// What a volume's file or array says beside its numbers.
struct VolumeInfo {
  VolumeShape shape;
  Spacing spacing{};
  std::string spacing_fault{};  ///< why the file's spacing cannot be used, if it has one
  bool may_be_colours = false;  ///< it has the shape and the type of a picture in colour
};

struct RasterInfo {
  Index rows = 0, cols = 0;
  Sample sample = Sample::u8;
  std::optional<Number> no_data{};
  /// The value of white, for a picture whose samples are brightness. Black is 0.
  std::optional<double> white{};
  std::optional<Georeference> georeference{};
  std::string skipped{};  ///< describes the titles and labels that were skipped

  Index bytes_held = 0;  ///< the reader's memory use, apart from a few rows
  bool is_half = false;  ///< its floats are NumPy's float16
  Samples samples_are = Samples::as_stored;
  std::vector<std::uint32_t> palette{};       ///< for a picture that has one: each stored number's colour, as 0xRRGGBB
  bool has_colour_table = false;              ///< it is not a picture, but has a colour for each number
  std::vector<std::uint32_t> colour_table{};  ///< those colours, as 0xRRGGBB, if the file itself holds them
  bool has_own_mask = false;
  double scale = 1, offset = 0;            ///< not yet applied to the samples
  Georeference system_if_georeferenced{};  ///< the coordinate system of a file that has no geotransform
  std::optional<VolumeInfo> volume{};      ///< if it is set, the rows and columns are its stacked ones

  [[nodiscard]] Precision precision() const {
    if (is_half) return Precision::half;
    return sample == Sample::f32 ? Precision::single : Precision::exact;
  }
};

inline GridPlace place_of(const RasterInfo& info) {
  return {{info.rows, info.cols}, info.georeference, info.volume ? std::optional(info.volume->shape) : std::nullopt};
}

struct RasterRow {
  const void* samples;                   ///< aligned, in this machine's byte order
  const std::uint8_t* opaque = nullptr;  ///< if given, a cell whose byte is 0 is void
};

class Raster {
 public:
  Raster() = default;
  Raster(const Raster&) = delete;
  Raster& operator=(const Raster&) = delete;
  virtual ~Raster() = default;

  [[nodiscard]] const RasterInfo& info() const { return info_; }
  /// Returns the rows from top to bottom. Each is valid until the next call. Throws InputError if the data is corrupt.
  virtual RasterRow next_row() = 0;
  /// Sets a no-data value that comes from a sidecar file. A sparse file omits the blocks that hold only this value.
  virtual void fill_gaps_with(Number /*no_data*/) {}

 protected:
  RasterInfo info_;
};

}  // namespace gridreach::detail
