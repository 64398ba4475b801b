#include "jobs/asking.hpp"

#include "jobs/limits.hpp"
#include "questions/cost_from_runs.hpp"

namespace gridreach::detail {
namespace {

// For a question that does not tell its sources apart.
std::optional<Sources> all_sources(const Job& job, const Map& map) {
  std::optional<Sources> named = job.sources_on(map);
  if (!job.source_runs) return named;
  Sources all{.edge = named && named->edge};
  job.source_runs->for_each([&](Pos at, std::int32_t /*number*/) { all.cells.push_back(at); });
  if (named) std::ranges::copy(named->cells, std::back_inserter(all.cells));
  return all;
}

}  // namespace

Regions ask_regions(const Job& job, const Map& map) {
  return regions(map, {.connectivity = job.connectivity,
                       .threads = job.threads,
                       .have = job.have,
                       .labels = job.wants_cells,
                       .wrap = job.wrap});
}

Breach ask_breach(const Job& job, const Map& map) {
  return breach(map, {.connectivity = job.connectivity,
                      .threads = job.threads,
                      .have = job.have,
                      .joined = job.wants_cells,
                      .allowed = job.allowed_map});
}

Choke ask_choke(const Job& job, const Map& map) {
  return choke(map, {.connectivity = job.connectivity, .threads = job.threads, .have = job.have});
}

JoinOptions join_options(const Job& job) {
  return {.max_price = job.max_price,
          .allowed = job.allowed_map,
          .prices = job.prices_map,
          .within = job.within,
          .connectivity = job.connectivity,
          .threads = job.threads,
          .have = job.have,
          .budget = job.budget};
}

Join ask_join(const Job& job, const Map& map) { return join(map, join_options(job)); }

Spread ask_spread(const Job& job, const Map& map) {
  return spread(map, {.sources = all_sources(job, map),
                      .steps = job.steps,
                      .connectivity = job.connectivity,
                      .have = job.have,
                      .distance = job.wants_cells,
                      .corners = job.corners.value_or(Corners::any)});
}

Cost ask_cost(const Job& job, const Map& map) {
  return CostFromRuns::find(map, job.source_runs,
                            {.sources = job.sources_on(map),
                             .max_cost = job.max_cost,
                             .connectivity = job.connectivity,
                             .corners = job.corners.value_or(Corners::any),
                             .threads = job.threads,
                             .have = job.have});
}

Keys ask_keys(const Job& job, const Map& map) {
  return keys(map, {.sources = all_sources(job, map),
                    .connectivity = job.connectivity,
                    .threads = job.threads,
                    .have = job.have,
                    .spend = job.spend,
                    .sphere = job.wants_cells});
}

RouteOptions route_options(const Job& job, const Map& map) {
  return {.objective = job.objective_on(map),
          .breaks = job.breaks,
          .connectivity = job.connectivity,
          .have = job.have,
          .spend = job.spend,
          .budget = job.budget,
          .time_limit = seconds_left(job),
          .by = job.by,
          .corners = job.corners.value_or(Corners::any),
          .threads = job.threads};
}

Route ask_route(const Job& job, const Map& map) { return route(map, route_options(job, map)); }

std::vector<Route> ask_routes(const Job& job, const Map& map) {
  return routes(map, job.starts, job.goals, route_options(job, map));
}

Check ask_check(const Job& job, const Map& map) {
  return check(map, {.objective = job.objective_on(map),
                     .connectivity = job.connectivity,
                     .threads = job.threads,
                     .have = job.have,
                     .spend = job.spend,
                     .budget = job.budget,
                     .explain = job.explain,
                     .can_return = job.can_return,
                     .time_limit = seconds_left(job)});
}

}  // namespace gridreach::detail
