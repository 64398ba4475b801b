#include "jobs/route_pairs.hpp"

#include "base/spelling.hpp"
#include "formats/text/pairs.hpp"
#include "questions/routes.hpp"
#include "report/findings.hpp"

namespace gridreach::detail {

void require_no_single_route(const Job& job) {
  const auto refuse = [](const char* name, const char* why) {
    throw UsageError(cat(option("pairs"), why, ", so leave out ", option(name)));
  };
  if (job.sources || !job.source_points.empty()) refuse("start", " has its own starts");
  if (job.to || job.to_point || job.named_to) refuse("to", " has its own goals");
  if (!job.outputs.empty()) refuse("outputs", " gives a line for each route, and no grid or picture");
  if (!job.table.empty()) refuse("table", " gives a line for each route, and no table");
}

Conclusion route_pairs(const Job& job, const Front& front, const Map& map, RouteOptions options) {
  if (origin_of(map).is_unread) {
    front.show_note(about(map) + "the time ran out before it was read");
    return Conclusion::undecided;
  }
  const Pairs pairs = read_pairs(Input(*job.pairs), map);
  if (pairs.is_scenario) {  // its lengths are by these rules
    options.connectivity = job.is_connectivity_given ? job.connectivity : 8;
    options.corners = job.corners.value_or(Corners::none);
    options.by = job.by.value_or(By::cost);
  }
  CheckedFile all{.remarks = {}, .lines = std::vector<CheckedFile::Line>(pairs.starts.size())};
  std::vector<Conclusion> conclusions(pairs.starts.size());
  find_routes(map, pairs.starts, pairs.goals, options, [&](Index i, const Route& route) {
    all.lines[i] = {pair_line(pairs.starts[i], pairs.goals[i], route),
                    pair_json(pairs.starts[i], pairs.goals[i], route)};
    conclusions[i] = conclusion_of_route(route);
  });
  front.before_saving();
  front.show_checked(all);
  return std::ranges::max(conclusions);
}

}  // namespace gridreach::detail
