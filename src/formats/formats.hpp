// The one table of formats: how each is known, read and written.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "formats/raster.hpp"
#include "formats/raster/side_files.hpp"
#include "formats/row_writer.hpp"
#include "formats/scene.hpp"
#include "formats/source.hpp"

namespace gridreach::detail {

struct Format {
  // It has one of these three ways to be known. All formats are asked in the first way before any is in the next.
  bool (*by_first_bytes)(std::string_view start) = nullptr;
  bool (*by_header)(const Source&) = nullptr;
  bool (*by_guess)(const Source&) = nullptr;

  /// A grid of numbers needs only this, to be read with or without a legend, and streamed if it is binary.
  std::unique_ptr<Raster> (*open_raster)(const Source&, Shade) = nullptr;
  bool has_bands = false, has_labels = false;
  SideFiles side_files = SideFiles::none;
  /// Any other format has these: for its own meanings, and for a legend to give them. See also read_scene().
  Map (*to_map)(const Source&) = nullptr;
  Scene (*to_scene)(const Source&, Shade) = nullptr;

  /// If answers are written in it.
  std::array<std::string_view, 2> extensions{};
  std::unique_ptr<RowWriter> (*open_writer)(OutputFile&, const OutputInfo&) = nullptr;

  /// With its side files and its scale. `shade` is for a picture, unless the options ask for its stored numbers.
  [[nodiscard]] std::unique_ptr<Raster> open(const Source& source, Shade shade = Shade::luma) const;
  [[nodiscard]] Map read_map(const Source& source) const;
  /// With Shade::colour, a picture's things have colours and not only brightness.
  [[nodiscard]] Scene read_scene(const Source& source, Shade shade) const;
};

/// By the content. Throws InputError if the input is blank, or in a format that is known and not read.
const Format& find_format(Source& source);

/// The raster in a file that is known by its first bytes; null for any other file. It refers to the input alone.
std::unique_ptr<Raster> open_binary_raster(const Input& input, const LoadOptions& options);
/// The same for a program that is no GIS, and knows no side files.
std::unique_ptr<Raster> open_picture(const Input& input, int band, Shade shade);

/// By the file's extension; null if answers are not written in such a format.
const Format* find_output_format(const std::filesystem::path& file);
std::vector<std::string_view> output_extensions();

}  // namespace gridreach::detail
