// Where a map came from, and what its file left unclear.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "map/georeference.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {

/// A class of things, or a layer, that fell to the rule that ignores all the rest.
struct LeftOut {
  std::string what;
  Index count = 0;  ///< of objects or tiles
  bool is_layer = false;
};

/// The questions differ in what they can make of a raster's numbers.
enum class Reading : std::uint8_t {
  mask,          ///< only which cells are open
  route,         ///< what each costs, if the map has costs
  cost_surface,  ///< the same, and the costs are all that it is about
};

/// Loading never fails for it. A question that reads the map in this way is refused, with this sentence.
struct Ambiguity {
  Reading reading;
  std::string sentence;
};

/// A name in a condition or in `takes` that nothing which was loaded gives. The keys in hand still may.
struct UnknownName {
  std::string name;
  std::string sentence;
};

struct Origin {
  std::string file;                 ///< as the user named it; empty for a map made in memory
  std::string level;                ///< its name, in a file that holds several
  std::string open_rule;            ///< what was taken as open, in words; empty where the format leaves no doubt
  std::vector<std::string> inputs;  ///< the absolute path of every file that was read for this map
  std::vector<std::uint64_t> input_digests;  ///< in a map from a pickle, the path_digest() of each in their place
  std::optional<Georeference> georeference;
  std::optional<double> radius;  ///< by which walls were grown
  bool for_robots = false;
  bool capitals_are_doors = false;               ///< it was drawn as text, and read with no legend
  std::optional<std::vector<LeftOut>> left_out;  ///< if it was read through a legend
  std::vector<MapPart> maps;                     ///< if it was loaded as a world
  bool has_inferred_costs = false;               ///< its values were taken as costs, though no option said so
  bool expects_goal = false;                     ///< its legend has a rule for goals
  std::vector<std::string> warnings;
  std::vector<Ambiguity> ambiguities;
  std::vector<UnknownName> unknown_names;
  std::vector<std::string> names_in_project;  ///< those that its legend, or any level that was read with it, gives
  bool is_one_of_several = false;             ///< its caller reviews the names, against all the maps
  /// It is the map of a result that version 0.1 stored, which keeps its meaning: nothing is refused, and thin walls
  /// stop only steps.
  bool has_rules_of_0_1 = false;
};

inline const Origin& origin_of(const Map& map) { return MapAccess::origin(map); }

/// The start of a message about this map: "level.txt: ", or nothing.
inline std::string about(const Origin& origin) {
  return (origin.file.empty() ? "" : origin.file + ": ") + (origin.level.empty() ? "" : origin.level + ": ");
}
inline std::string about(const Map& map) { return about(origin_of(map)); }

/// A cell as messages give it: "3,5", or in a world of several maps "shop:3,5". O(maps).
std::string place_name(const Origin& origin, Pos at);
inline std::string place_name(const Map& map, Pos at) { return place_name(origin_of(map), at); }
/// As list() joins them.
std::string place_names(const Map& map, std::span<const Pos> cells, std::size_t most, std::string_view between);
/// The cell that a text such as "shop:3,5" names. Throws UsageError if it is no such text, and else InputError.
Pos locate(const Map& map, std::string_view text);

/// For a question to call before it starts, if it will end by making a number for each cell.
void require_room_for_grid(const Map& map);

}  // namespace gridreach::detail
