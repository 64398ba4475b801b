// Puts a job's question about a map that is at hand. Only here do a job's options become those of a question.
#pragma once

#include <vector>

#include "jobs/job.hpp"

namespace gridreach::detail {

Regions ask_regions(const Job& job, const Map& map);
Breach ask_breach(const Job& job, const Map& map);
Choke ask_choke(const Job& job, const Map& map);
Join ask_join(const Job& job, const Map& map);
Spread ask_spread(const Job& job, const Map& map);
Cost ask_cost(const Job& job, const Map& map);
Keys ask_keys(const Job& job, const Map& map);
Route ask_route(const Job& job, const Map& map);
/// From each of the job's `starts` to its goal.
std::vector<Route> ask_routes(const Job& job, const Map& map);
Check ask_check(const Job& job, const Map& map);

/// For a caller that needs them before the question is put.
JoinOptions join_options(const Job& job);
RouteOptions route_options(const Job& job, const Map& map);

}  // namespace gridreach::detail
