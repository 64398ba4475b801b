// Formatting shared by the results of cost, route and check: paths, and searches that stopped at a limit.
#pragma once

#include "base/named.hpp"
#include "report/picture/picture.hpp"
#include "report/result.hpp"

namespace gridreach::detail {

/// "from 0,0, right 3, flip 0,3, down 1, by link to 4,7, up 2, to 2,7"
std::string directions(const Result& result, const std::vector<Pos>& path, const std::vector<Flip>& flips);
/// "12 steps (3.5 m): from 0,0, right 3, ..."
std::string steps_and_directions(const Result& result, const std::vector<Pos>& path, const std::vector<Flip>& flips);
void write_cheapest(SummaryText& text, const Result& result, double cost, const std::vector<Pos>& path,
                    const std::vector<Flip>& flips = {});
/// Says which edges touch, whether the values were taken as costs, and what the costs are per.
void write_rules_of_costs(SummaryText& text, const Result& result);
/// Says what a cost means on a map that has no costs.
void write_plain_costs(SummaryText& text, const Result& result);
/// Adds `per`, if the map is georeferenced.
void add_per(Field& fields, const Result& result);
/// A path as well-known text, in the map's coordinates or else as column and row. It is cut where it crosses a wrapped
/// edge. It is empty for an empty path.
std::string line_text(const Result& result, const std::vector<Pos>& path);

/// Adds `length` and `xy`, if the map is georeferenced.
void add_path_in_map_units(Field& fields, const Result& result, const std::vector<Pos>& path);
/// Adds `flips`, if the map has switches.
void add_flips(Field& fields, const Map& map, const std::vector<Flip>& flips);

/// Adds `block_moves`, if the map has blocks.
void add_block_moves(Field& fields, const Map& map, const std::vector<BlockMove>& moves);
/// The step at which the path first visits each cell; -1 for cells that are not on the path.
Grid steps_along(const Map& map, const std::vector<Pos>& path);
Play play_of(const Answer& answer, std::string name, const std::vector<Pos>& path, const std::vector<Flip>& flips,
             const std::vector<BlockMove>& block_moves, bool loses);

Field stopped_by_field(std::optional<Limit> limit);
std::string why_unknown(Limit limit);

/// `fields` are the question's own, and `verdict` begins the summary's last line.
std::shared_ptr<Result> unread_result(const std::string& file, int connectivity, Field fields, std::string verdict);

}  // namespace gridreach::detail
