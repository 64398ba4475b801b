// The starts and goals of many routes: a table, a vector file of lines, or a scenario of the Moving AI benchmarks.
#pragma once

#include <vector>

#include <optional>
#include "formats/input.hpp"
#include "formats/vector/layer.hpp"
#include "gridreach/map.hpp"

namespace gridreach::detail {

struct Pairs {
  std::vector<Pos> starts, goals;
  bool is_scenario = false;
};

/// Throws InputError, which names the line, if a pair is malformed or off the map.
/// An end that is not open moves to the nearest open cell within `snap`, if there is one.
Pairs read_pairs(const Input& input, const Map& map, std::optional<double> snap = {});
Pairs pairs_in(const Input& input, Layer layer, const Map& map, std::optional<double> snap);

}  // namespace gridreach::detail
