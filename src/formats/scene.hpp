// What a file holds before a legend says what it means: things on grids, and objects.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/number.hpp"
#include "formats/raster.hpp"
#include "formats/shape.hpp"
#include "map/georeference.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {

/// A property or field, as text. A list has several values; null and "" have none.
struct Property {
  /// Are the values objects' ids? Tiled's JSON does not say so of the members of a class.
  enum class Refers : std::uint8_t { no, perhaps, yes };

  std::vector<std::string> values;
  Refers refers = Refers::no;
  std::vector<Point> points{};            ///< if the values are places: where each is in the scene
  double cell_of_points = 0;              ///< and the size of the cells that they count
  std::vector<std::string> enum_names{};  ///< if the values are those of an enum
  std::string stored_flags{};             ///< if the values are flags: all of them, as the file has them
  std::string unknown_type{};             ///< a class or a numbered enum whose definition was not found
};
using Properties = std::map<std::string, Property>;

/// All that a rule can match.
struct Thing {
  std::vector<std::string> layers{};  ///< the groups round its layer, and then the layer
  std::vector<std::string> classes{};
  std::vector<std::string> layer_classes{};  ///< of those of its layers that have one
  std::string character{}, name{}, tileset{};
  std::optional<Index> tile{};
  std::optional<Number> value{};
  std::optional<std::uint32_t> colour{};
  Properties properties{};
  Precision precision = Precision::exact;  ///< of the value
  bool decoration = false;                 ///< a tile drawn over an IntGrid: only rules about tiles apply
  bool has_unknown_defaults = false;       ///< those of one of its classes could not be read
  /// Applied in this order.
  bool flipped_diagonally = false, flipped_across = false, flipped_down = false;
};

/// Where a tile lies, if not simply on its cell. Both are measured from the cell's top left.
struct TileOutline {
  Point offset{};
  std::vector<Shape> shapes{};  ///< if there are any, it covers what they cover instead
};

struct GridLayer {
  struct Patch {
    Point corner;
    Index cols = 0;
    std::vector<std::uint32_t> cells;  ///< 1 + the place in `things`, or 0 for nothing
  };
  Index level = 0;
  Point corner{};    ///< of any one of its cells
  Point cell{1, 1};  ///< width and height
  std::vector<Thing> things{};
  std::vector<TileOutline> outlines{};  ///< for each thing, or empty
  std::vector<Patch> patches{};

  [[nodiscard]] const TileOutline& outline_of(std::size_t kind) const {
    static const TileOutline plain;
    return outlines.empty() ? plain : outlines[kind];
  }
  /// How many there are of each of `things`.
  [[nodiscard]] std::vector<Index> count_tiles() const;

  /// Calls `visit` with a patch, a position in it, and the place in `things` of what is there.
  template <class Visit>
  void for_each_tile(const Visit& visit) const {
    for (const Patch& patch : patches) {
      for (Index row = 0; row * patch.cols < std::ssize(patch.cells); ++row) {
        for (Index col = 0; col < patch.cols; ++col) {
          if (const std::size_t kind = patch.cells[row * patch.cols + col]; kind > 0)
            visit(patch, Pos{row, col}, kind - 1);
        }
      }
    }
  }
};

struct SceneObject {
  Thing thing;
  Index level = 0;
  Point layer_corner;
  std::string id;
  std::string label;          ///< as the editor shows it
  std::vector<Shape> shapes;  ///< one, or those of its tile
};

struct Scene {
  struct Level {
    std::string name, world;
    Box box;
    bool placed = false;  ///< it has a position in its world
    Index depth = 0;
    std::string id{};
    Thing own{};  ///< its class and its properties, which lie on no cell
  };
  /// A map of a Tiled world, whose scene has nothing else.
  struct Member {
    std::string file;
    Point at;
  };
  std::vector<Member> members;
  std::vector<Level> levels;
  Point cell{1, 1};           ///< if no rule matches on any grid
  bool is_unbounded = false;  ///< its one level is only the box round its tiles
  bool is_isometric = false;
  std::vector<GridLayer> layers;
  std::vector<SceneObject> objects;
  std::vector<Thing> image_layers;  ///< one picture each, which has no cells
  bool is_of_an_editor = false;
  /// Why some classes and enums are not known, if a project that defines them could not be read.
  std::string unread_project;
  std::vector<ClosedStep> closed_steps;  ///< that the format itself has
  /// Throws InputError if the finished map shows that the file is ambiguous. It may be empty.
  std::function<void(const Map&)> review;
  /// Sets a cell, which is floor, that no rule gave a meaning; false leaves it to the legend's `empty`.
  std::function<bool(Map&, Pos, bool narrowed)> fallback;
  /// As in an Origin.
  std::optional<Georeference> georeference;
  bool lists_top_layer_first = false;
  bool for_robots = false;
};

/// For a file that is one grid.
Scene scene_of_layer(GridLayer layer, Index rows, Index cols);

/// Says, for such a scene, what a cell is if no rule speaks of it: what it is in `unnamed`, whose place in the world
/// the scene takes too; or with no such map, void if it holds no thing.
void fall_back_on(Scene& scene, const std::optional<Map>& unnamed);

/// The most cells that a scene's map, or one of its layers, may have.
inline constexpr Index most_scene_cells = Index{1} << 28;

}  // namespace gridreach::detail
