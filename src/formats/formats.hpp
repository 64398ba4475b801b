// The table of all formats: how each is detected, read and written.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "formats/raster.hpp"
#include "formats/raster/sidecars.hpp"
#include "formats/row_writer.hpp"
#include "formats/scene.hpp"
#include "formats/source.hpp"

namespace gridreach::detail {

struct Format {
  // Each format has one of these three detectors. Detection tries the first kind for all formats, then the second kind,
  // and then the third.
  bool (*by_first_bytes)(std::string_view start) = nullptr;
  bool (*by_header)(const Source&) = nullptr;
  bool (*by_guess)(const Source&) = nullptr;

  /// A raster format needs only this function. It can then be read with or without a legend, and streamed if it is
  /// binary.
  std::unique_ptr<Raster> (*open_raster)(const Source&, Shade) = nullptr;
  bool has_bands = false, has_labels = false, has_pages = false;
  Sidecars sidecars = Sidecars::none;
  /// Any other format has these two: `to_map` uses the format's default meanings, and `to_scene` leaves the meanings to
  /// a legend. See also read_scene().
  Map (*to_map)(const Source&) = nullptr;
  Scene (*to_scene)(const Source&, Shade) = nullptr;

  /// These two are set only for output formats.
  std::array<std::string_view, 2> extensions{};
  std::unique_ptr<RowWriter> (*open_writer)(OutputFile&, const OutputInfo&) = nullptr;

  /// Opens the raster with its sidecar files and its scale applied. `shade` applies to a picture, unless the options
  /// ask for its stored numbers.
  [[nodiscard]] std::unique_ptr<Raster> open(const Source& source, Shade shade = Shade::luma) const;
  [[nodiscard]] Map read_map(const Source& source) const;
  /// With Shade::colour, the things of a picture have colours as well as brightness.
  [[nodiscard]] Scene read_scene(const Source& source, Shade shade) const;
};

/// Detects the format from the content. Throws InputError if the input is blank, or is in a format that is recognised
/// but not supported.
const Format& find_format(Source& source);

/// Returns whether the first bytes are those of a raster that is read without GDAL.
bool is_built_in_raster(const Input& input);

/// Opens a raster whose format is detected from its first bytes. Returns null for any other file. The raster keeps a
/// reference to the input, but not to the options.
std::unique_ptr<Raster> open_binary_raster(const Input& input, const LoadOptions& options, bool takes_volumes = false);
/// The same, but ignores sidecar files, as programs other than a GIS do.
std::unique_ptr<Raster> open_picture(const Input& input, int band, Shade shade);

/// Finds the format by the file's extension. Returns null if no output format has that extension.
const Format* find_output_format(const std::filesystem::path& file);
std::vector<std::string_view> output_extensions();

}  // namespace gridreach::detail
