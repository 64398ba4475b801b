// The interface to GDAL and PROJ. The Python package fills it in if its gis extra is installed, and no other build has
// it. A coordinate system is "EPSG:n" or well-known text. Points are x,y, so longitude comes first. Every function
// throws InputError, whose message gives the cause but not the file.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include "formats/vector/layer.hpp"
#include "gridreach/answer.hpp"
#include "map/georeference.hpp"
#include "map/source_runs.hpp"

namespace gridreach::detail {

/// One band of a raster that GDAL has opened.
class GdalBand {
 public:
  struct Facts {
    Index rows = 0, cols = 0, block_rows = 1;
    std::string type;  ///< NumPy's, such as "<f4"
    double scale = 1, offset = 0;
    bool has_colour_table = false;
    bool needs_warping = false;  ///< it is georeferenced by control points or by an array of coordinates
    std::optional<std::array<double, 6>> transform;
    std::string system;
    std::vector<std::string> files;
    std::string png;  ///< a picture comes as this, and has no rows to read
  };
  /// The mask has a byte for each cell, which is 0 where there is no data. It is empty if all cells have data.
  struct Window {
    std::string samples, mask;
  };

  virtual ~GdalBand() = default;
  virtual Window read(Index first_row, Index rows) = 0;

  Facts facts;
};

/// A GeoPackage with one layer, which is built in a temporary folder.
class GeoPackage {
 public:
  virtual ~GeoPackage() = default;
  /// The geometry comes from the column "wkt", or else from "x" and "y", if there is a system.
  virtual void add(const Table& rows) = 0;
  /// The file exists while this object does.
  virtual std::filesystem::path finish() = 0;
};

/// What a shape covers on a map: the cells whose centres a polygon holds, and all that a line touches. If there are
/// none, it has a point inside it.
struct Cover {
  std::vector<SourceRun> cells{};
  std::vector<Point> points{};
};

class Gis {
 public:
  /// Null if GDAL does not know the format as a raster. `band` is as in LoadOptions.
  [[nodiscard]] virtual std::unique_ptr<GdalBand> open_band(const std::string& name, int band) const = 0;
  /// Empty if GDAL does not know the format as a vector file. `id` may name a field.
  [[nodiscard]] virtual std::optional<Layer> read_layer(const std::string& name, const std::string& id) const = 0;
  /// The shapes are well-known text in the system `from`, which is empty if it is the map's own, `to`.
  [[nodiscard]] virtual std::vector<Cover> cover(const std::vector<std::string>& shapes, const std::string& from,
                                                 const std::string& to, const Georeference& grid, Pos shape) const = 0;
  /// A point that the other system cannot hold becomes infinite.
  virtual void transform(std::span<Point> points, const std::string& from, const std::string& to) const = 0;
  /// The well-known text that GDAL finds for the first of these files, given by their names and contents.
  [[nodiscard]] virtual std::string system_of_raster(const std::map<std::string, std::string>& files) const = 0;
  /// Throws if `target` exists and has another layer, which would be lost. `system` is not set for a table with no
  /// geometry, and is empty if it is not known.
  [[nodiscard]] virtual std::unique_ptr<GeoPackage> begin_package(const std::filesystem::path& target,
                                                                  const std::optional<std::string>& system) const = 0;

 protected:
  ~Gis() = default;
};

/// A front end calls this before any work. `find` returns null if the libraries are not installed.
void use_gis(const Gis* (*find)());
/// Null if there is none.
const Gis* find_gis();
/// Throws InputError, which says that `work` needs the extra, if there is none. `otherwise` is another remedy.
const Gis& require_gis(const std::string& work, std::string_view otherwise = {});

/// Returns whether the file gave a coordinate system, and not only a position.
bool names_a_system(const Georeference& georeference);
std::string well_known_text_of(const Gis& gis, const Georeference& georeference);
/// The system as the interface takes it. It is empty if there is none, or if it can be written only with a Gis.
std::string system_of(const Georeference& georeference);

}  // namespace gridreach::detail
