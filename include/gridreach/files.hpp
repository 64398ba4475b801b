// Reads maps from files, and writes answers as text and files. This is the whole API of gridreach::io.
#pragma once

#include <concepts>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "gridreach/gridreach.hpp"

namespace gridreach {

/// What the numbers of a raster mean.
enum class Values : std::uint8_t {
  open,     ///< which cells are open
  costs,    ///< the cost of each cell; negative and infinite values are walls
  classes,  ///< for regions and choke: only cells of equal value connect; 0 is a wall
};

/// The formats that cannot be told by their content.
enum class FileFormat : std::uint8_t { sokoban };

struct LoadOptions {
  /// For numeric maps, the values that are open: "0", "41..43,90", ">=0.5".
  std::string open{};
  /// The band to read from a multi-band TIFF, or the channel from a stack, counted from 1.
  int band = 0;
  /// What void cells count as.
  Cell unknown = Cell::void_;
  /// Turns every open cell into a wall if its centre is within this distance of a wall's centre. The distance is in map
  /// units, in metres for a map in degrees or Mercator, and in cells if the map is not georeferenced.
  std::optional<double> radius{};
  /// A TOML file that says what the map's characters, values, colours, tiles and objects mean.
  std::filesystem::path legend{};
  /// One level or world of an LDtk project, or the position of a level in a Sokoban pack, from 1.
  std::string level{};
  /// With costs or classes, `open` may list the only values that are not walls. If neither `values` nor `open` is
  /// given, 0 and 1 are read as a mask, and several values without a 0 as costs. A question throws InputError if the
  /// meaning is ambiguous for it.
  std::optional<Values> values{};
  /// For a table: whether its first row (`header`) and its first column (`index`) hold labels. If they are not given
  /// and the table is ambiguous, it is rejected.
  std::optional<bool> header{}, index{};
  /// Unless given, `m`, or `unit` if the size of the map's unit is not known.
  std::optional<Per> per{};
  /// A file that ends in .xsb or .sok needs none.
  std::optional<FileFormat> format{};
  /// The one page of a TIFF to read, from 1. Unless it is given, a TIFF of several equal pages is a volume.
  int page = 0;
  /// A cell's size along each axis: height and width, or for a volume depth, height and width. Lengths, costs and sizes
  /// are then in its unit. Unless it is given, an ImageJ or OME stack has its own, and other cells have the size 1.
  std::vector<double> spacing{};
};

/// Reads a map in any supported format, which is detected from the content. "-" is standard input. O(size of the file).
/// Throws InputError, with the location in the file and the cause.
Map load(const std::filesystem::path& file, const LoadOptions& options = {});

/// Reads a 3-D .npy file, or a TIFF of several equal pages. load() refuses those, and this refuses flat maps.
Volume load_volume(const std::filesystem::path& file, const LoadOptions& options = {});

/// The same, from a file's content.
Map parse(std::string_view content, const LoadOptions& options = {});

namespace detail {
/// `kind` is NumPy's: 'u', 'i' or 'f'.
Map from_numbers(std::span<const std::byte> numbers, char kind, std::size_t bytes_each, Pos shape,
                 const LoadOptions& options);
}  // namespace detail

/// The same, from rows * cols numbers of any type, row by row: `from_array(cover, 480, 640, {.open = "41..43"})`.
/// NaN is void. Throws UsageError for the options that are only for files. O(cells).
template <class Numbers>
Map from_array(const Numbers& numbers, Index rows, Index cols, const LoadOptions& options = {}) {
  const std::span all(numbers);
  using Number = typename decltype(all)::value_type;
  static_assert(std::is_arithmetic_v<Number>);
  const char whole_kind = std::is_signed_v<Number> ? 'i' : 'u';
  return detail::from_numbers(std::as_bytes(all), std::is_floating_point_v<Number> ? 'f' : whole_kind, sizeof(Number),
                              {rows, cols}, options);
}

/// Reads every map in a file. There are several only for a Sokoban pack, or an LDtk project whose levels are not all
/// laid out in one world, or with `each_level`.
std::vector<Map> load_levels(const std::filesystem::path& file, const LoadOptions& options = {},
                             bool each_level = false);

/// Drafts one legend, as TOML, for all the files of a project. It lists what they contain, with the obvious meanings
/// filled in and "?" for the others. Only the options `band`, `header` and `index` are used.
std::string draft_legend(const std::vector<std::filesystem::path>& files, const LoadOptions& options = {});

struct SourceOptions {
  /// A field whose whole numbers, from 1, number the features. Unless it is given, they are numbered in order.
  std::string id{};
  /// A source with no open cell moves to the nearest one within this distance, in the unit of a radius.
  std::optional<double> snap{};
};

/// Reads sources or targets for this map: a raster of its shape, a table of points, or points in GeoJSON. Throws
/// InputError, which lists every source that has no open cell.
Sources load_sources(const std::filesystem::path& file, const Map& map, const SourceOptions& options = {});

/// What is saved and drawn for each cell of a Cost.
enum class Write : std::uint8_t { cost, nearest, corridor };

struct ReportOptions {
  Index top = 10;               ///< how many regions, walls, cells or doors to list
  Score score = Score::joined;  ///< the score by which walls are ranked, and which is saved for each wall
  Write write = Write::cost;
  std::optional<Pos> to{};     ///< for a Cost: the cell to give the route to, and the end of the corridor
  std::vector<Pos> targets{};  ///< in place of `to`: the route and the corridor end at the cheapest of these
};

namespace detail {
class Result;
struct ReportAccess;
template <class SomeAnswer>
std::shared_ptr<Result> result_of(SomeAnswer answer, const ReportOptions& options);
}  // namespace detail

/// An answer, formatted as on the command line.
class Report {
 public:
  /// Accepts the answer to any question. For a Cost, throws InputError if `to` is closed, and UsageError if a corridor
  /// is requested without `to`.
  template <std::derived_from<Answer> SomeAnswer>
  explicit Report(const SomeAnswer& answer, const ReportOptions& options = {})
      : result_(detail::result_of(answer, options)) {}

  /// These throw UsageError if `to` or `targets` is given, which are positions on a flat map.
  explicit Report(const VolumeRegions& answer, const ReportOptions& options = {});
  explicit Report(const VolumeSpread& answer, const ReportOptions& options = {});
  explicit Report(const VolumeCost& answer, const ReportOptions& options = {});

  /// One line, with no newline.
  [[nodiscard]] std::string json() const;
  /// Some lines for a person to read. Their wording may change between releases.
  [[nodiscard]] std::string summary() const;
  /// The picture, as the bytes of a PNG file.
  [[nodiscard]] std::string png() const;
  /// Writes the per-cell answer, for .png and .html its picture, or for .geojson the line of a route, to each file. If
  /// one cannot be written, throws InputError and changes none. Never overwrites a file that the map was read from.
  void save(const std::vector<std::filesystem::path>& files) const;
  /// A row for each region; for breach, choke and join, for each listed cell; for route, for each cell of the path; for
  /// network, for each link.
  /// Throws UsageError for other questions.
  [[nodiscard]] Table table() const;
  /// Writes it to a .csv or .geojson file, as save() would.
  void save_table(const std::filesystem::path& file) const;

 private:
  friend struct detail::ReportAccess;
  explicit Report(std::shared_ptr<const detail::Result> result) : result_(std::move(result)) {}
  std::shared_ptr<const detail::Result> result_;
};

struct FileOptions {
  LoadOptions load{};
  ReportOptions report{};
  std::optional<int> connectivity{};  ///< as for the question
  int threads = 0;                    ///< 0 chooses; streaming uses at most 2
  KeyNames have{};                    ///< a door is floor if one of its keys is here, and void otherwise
  /// Written as by Report::save().
  std::vector<std::filesystem::path> outputs{};
  /// The memory limit in bytes. By default it is 256 MiB for streaming, and the machine's memory for other work.
  std::optional<Index> memory{};
  /// Written as by Report::save_table(), unless it is empty.
  std::filesystem::path table{};
  std::optional<Wrap> wrap{};
  /// For breach, unless it is empty: a raster on the map's grid. Only walls that are positive in it may be broken.
  std::filesystem::path allowed{};
  Index min_cells = 0;  ///< for regions
};

/// Runs regions() or breach() from file to file. A map or volume that would exceed the memory limit is streamed, with
/// the same results; its report then cannot draw or save. If streaming is not possible, throws InputError with the
/// amount of memory that is needed.
Report regions_of_file(const std::filesystem::path& file, const FileOptions& options = {});
Report breach_of_file(const std::filesystem::path& file, const FileOptions& options = {});

struct CheckFilesOptions {
  LoadOptions load{};
  CheckOptions check{};     ///< the files are divided among its threads, and its time limit is for all files
  bool each_level = false;  ///< as in load_levels()
  /// Each is written as one .html page of all the maps.
  std::vector<std::filesystem::path> outputs{};
};

struct CheckedMap {
  std::string file;
  std::string level;             ///< empty unless the file is an LDtk project or a Sokoban pack
  std::optional<Check> check{};  ///< empty if it could not be read or checked
  std::string error{};           ///< the reason why `check` is empty
};

/// Runs check() on every map of every file, in parallel. The results are in input order, and a map that fails does not
/// stop the others.
/// Throws UsageError if there is no file.
std::vector<CheckedMap> check_files(const std::vector<std::filesystem::path>& files,
                                    const CheckFilesOptions& options = {});

}  // namespace gridreach
