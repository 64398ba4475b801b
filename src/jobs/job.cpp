#include "jobs/job.hpp"

#include "base/buffer.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/legend/faults.hpp"
#include "formats/text/characters.hpp"
#include "map/origin.hpp"
#include "report/findings.hpp"
#include "report/table_file.hpp"

namespace gridreach::detail {

std::optional<Sources> Job::sources_on(const Map& map) const {
  if (source_points.empty() && named_sources.empty()) return sources;
  Sources all = sources.value_or(Sources());
  for (const Point point : source_points) all.cells.push_back(map.position(point));
  for (const std::string& text : named_sources) all.cells.push_back(locate(map, text));
  return all;
}

std::optional<Pos> Job::to_on(const Map& map) const {
  if (to_point && (to || named_to))
    throw UsageError(cat("give ", option("to"), " or ", option("to_xy"), ", and not both"));
  if (named_to) return locate(map, *named_to);
  return to_point ? map.position(*to_point) : to;
}

Conclusion conclusion_of_route(const Route& route) {
  if (route.status() == Route::Status::unknown) return Conclusion::undecided;
  return route.status() == Route::Status::found ? Conclusion::yes : Conclusion::no;
}

Objective Job::objective_on(const Map& map) const {
  if (origin_of(map).is_unread) return {};
  Objective objective{.to = to_on(map), .collect = collect};
  if (const std::optional<Sources> starts = sources_on(map)) {
    if (starts->edge || starts->cells.size() != 1) {
      throw UsageError(cat("a play has one start; give ", option("start"), " once, as row,col"));
    }
    objective.start = starts->cells[0];
  }
  return objective;
}

void deliver(const Job& job, const Front& front, const Report& report) {
  front.before_saving();
  front.show(findings_of(report).origin.is_unread ? report : save_with_table(report, job.outputs, job.table));
}

std::string current_failure(const std::filesystem::path& file) {
  const std::string start = file.empty() ? "" : printable(file == "-" ? "standard input" : file.string()) + ": ";
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return cat(start, "the memory ran out: it needs more than the ", byte_size(static_cast<double>(os::peak_memory())),
               " that it had taken, and this process can have ", byte_size(static_cast<double>(os::memory_limit())),
               "; crop the map or use a larger machine");
  } catch (const NoRoom& error) {
    return cat(std::string_view(error.what()).starts_with(start) ? "" : start, printable(error.what()));
  } catch (const LegendError& error) {
    return error.what();
  } catch (const std::exception& error) {
    return printable(error.what());
  }
}

}  // namespace gridreach::detail
