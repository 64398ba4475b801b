// Maps from files, and answers as text and files: all of gridreach::io.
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

/// What the numbers of a raster say.
enum class Values : std::uint8_t {
  open,     ///< which cells are open
  costs,    ///< what each costs; negative and infinite are walls
  classes,  ///< for regions and choke: only cells of equal value connect; 0 is a wall
};

struct LoadOptions {
  /// For numeric maps, the values that are open: "0", "41..43,90", ">=0.5".
  std::string open{};
  /// Of a TIFF that has several, from 1.
  int band = 0;
  /// What void cells count as.
  Cell unknown = Cell::void_;
  /// Makes a wall of every open cell whose centre is this far or less from a wall's, in the map's units or else in
  /// cells.
  std::optional<double> radius{};
  /// A TOML file that says what the map's characters, values, colours, tiles and objects mean.
  std::filesystem::path legend{};
  /// One level or world of an LDtk project.
  std::string level{};
  /// With costs or classes, `open` may name the only ones that are not walls. Unless one of the two is given, 0 and 1
  /// are a mask, several values with no 0 are costs, and a question that cannot tell what they are throws InputError.
  std::optional<Values> values{};
  /// For a table: are its first row, and its first column, labels? Unless given, a table that does not show it is
  /// refused.
  std::optional<bool> header{}, index{};
};

/// Reads a map in any known format, found by its content. "-" is standard input. O(size of the file).
/// Throws InputError, which names the place in the file and the cause.
Map load(const std::filesystem::path& file, const LoadOptions& options = {});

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

/// Every map that a file holds. That is one, but for an LDtk project whose levels are not all placed in one world, or
/// with `each_level`.
std::vector<Map> load_levels(const std::filesystem::path& file, const LoadOptions& options = {},
                             bool each_level = false);

/// One legend to start from for all the files of a project, as TOML. It lists what they hold, with the evident meanings
/// filled in, and "?" for the others. Of the options, only `band`, `header` and `index` count.
std::string draft_legend(const std::vector<std::filesystem::path>& files, const LoadOptions& options = {});

/// What is saved and drawn for each cell of a Cost.
enum class Write : std::uint8_t { cost, nearest, corridor };

struct ReportOptions {
  Index top = 10;               ///< how many regions, walls, cells or doors to list
  Score score = Score::joined;  ///< what ranks walls, and what is saved for each
  Write write = Write::cost;
  std::optional<Pos> to{};  ///< for a Cost: the cell to give the route to, and the end of the corridor
};

namespace detail {
class Result;
struct ReportAccess;
template <class SomeAnswer>
std::shared_ptr<Result> result_of(SomeAnswer answer, const ReportOptions& options);
}  // namespace detail

/// An answer, as the command line gives it.
class Report {
 public:
  /// Of the answer to any question. For a Cost, throws InputError if `to` is closed, and UsageError for a corridor
  /// without it.
  template <std::derived_from<Answer> SomeAnswer>
  explicit Report(const SomeAnswer& answer, const ReportOptions& options = {})
      : result_(detail::result_of(answer, options)) {}

  /// One line, with no newline.
  [[nodiscard]] std::string json() const;
  /// Some lines for a person to read. Their wording may change between releases.
  [[nodiscard]] std::string summary() const;
  /// The picture, as the bytes of a PNG file.
  [[nodiscard]] std::string png() const;
  /// Writes the per-cell answer, or for .png and .html its picture, to each file, in the format of its extension. If
  /// one cannot be written, throws InputError and changes none. Never overwrites a file that the map was read from.
  void save(const std::vector<std::filesystem::path>& files) const;
  /// A row for each region; for breach, choke and join, for each listed cell; for route, for each cell of the path.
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
  int connectivity = 4;  ///< 4 or 8
  int threads = 0;       ///< 0 chooses; streaming uses at most 2
  KeyNames have{};       ///< a door is floor if one of its keys is here, and void otherwise
  /// Written as by Report::save().
  std::vector<std::filesystem::path> outputs{};
  /// The allowance in bytes. Unless it is given, streaming keeps to 256 MiB, and other work to what the machine has.
  std::optional<Index> memory{};
  /// Written as by Report::save_table(), unless it is empty.
  std::filesystem::path table{};
  Wrap wrap = Wrap::none;  ///< for regions
  /// For breach, unless it is empty: a raster on the map's grid. Only walls that are positive in it may break.
  std::filesystem::path allowed{};
};

/// regions() and breach() from file to file. A map that would not fit the allowance is streamed, with the same results;
/// its report then cannot draw or save. Where that cannot be done, throws InputError with the memory that is needed.
Report regions_of_file(const std::filesystem::path& file, const FileOptions& options = {});
Report breach_of_file(const std::filesystem::path& file, const FileOptions& options = {});

struct CheckFilesOptions {
  LoadOptions load{};
  CheckOptions check{};     ///< its threads share the files, and its time limit is for them all
  bool each_level = false;  ///< as in load_levels()
  /// Each is written as one .html page of all the maps.
  std::vector<std::filesystem::path> outputs{};
};

struct CheckedMap {
  std::string file;
  std::string level;             ///< empty unless it is of an LDtk project
  std::optional<Check> check{};  ///< empty if it could not be read or checked
  std::string error{};           ///< why not
};

/// check() on every map of every file, side by side. The maps come in order, and one that fails stops no other.
/// Throws UsageError if there is no file.
std::vector<CheckedMap> check_files(const std::vector<std::filesystem::path>& files,
                                    const CheckFilesOptions& options = {});

}  // namespace gridreach
