// The verbs. Each loads, asks one question and reports; none holds an algorithm.
#pragma once

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "large/allowance.hpp"
#include "large/file_job.hpp"

namespace gridreach::cli {

ExitStatus run_regions(const Arguments& arguments, Console& console);
ExitStatus run_breach(const Arguments& arguments, Console& console);
ExitStatus run_spread(const Arguments& arguments, Console& console);
ExitStatus run_keys(const Arguments& arguments, Console& console);
ExitStatus run_route(const Arguments& arguments, Console& console);
ExitStatus run_check(const Arguments& arguments, Console& console);
ExitStatus run_legend(const Arguments& arguments, Console& console);
ExitStatus run_judge(const Arguments& arguments, Console& console);

/// --from and --from-xy together.
std::optional<Sources> sources_on(const Map& map, const Arguments& arguments);

/// --from, --to and --collect, and their forms in map coordinates.
Objective objective_on(const Map& map, const Arguments& arguments);

/// The job that the flags describe.
detail::FileJob file_job(detail::FileJob::Question question, const Arguments& arguments, const Console& console);

/// For a question that cannot stream, and takes at least this much for each cell beside any number that it gives there.
detail::Need need_of(const char* verb, double bytes_a_cell, const Arguments& arguments,
                     std::function<bool(Pos)> has_grid);
Map load_within(const detail::Need& need, const Arguments& arguments);

}  // namespace gridreach::cli
