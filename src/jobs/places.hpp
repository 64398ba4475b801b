// Sources, starts and goals as a user gives them, before the map is known.
#pragma once

#include <filesystem>
#include <variant>

#include "gridreach/objective.hpp"

namespace gridreach::detail {

/// A cell, a point in the map's own coordinates, or a text such as "shop:3,5".
using GivenPlace = std::variant<Pos, Point, std::string>;

/// Each method throws InputError for a place that is not on the map.
struct GivenPlaces {
  std::optional<Sources> cells{};
  std::vector<GivenPlace> others{};
  std::filesystem::path file{};  ///< a file with more sources

  [[nodiscard]] bool empty() const { return !cells && others.empty(); }
  void add(const GivenPlace& place);
  void add(Sources more);

  /// Also records the file as an input of the map, so that no output overwrites it.
  void read_file(Map& map);
  /// Resolves the places on the map. Returns nullopt if none was given.
  [[nodiscard]] std::optional<Sources> all_on(const Map& map) const;
  /// The same for one place. Throws UsageError if there are several; `name` is the option's name.
  [[nodiscard]] std::optional<Pos> one_on(const Map& map, std::string_view name) const;
};

}  // namespace gridreach::detail
