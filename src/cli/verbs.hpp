// The verbs. Each loads, asks one question and reports; none holds an algorithm.
#pragma once

#include "cli/arguments.hpp"
#include "cli/console.hpp"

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

/// Every question takes the same flags. These warn of the ones that a question has no use for.
void ignore_sources(const Arguments& arguments);
void ignore_spend(const Arguments& arguments, const Map& map);

}  // namespace gridreach::cli
