// The questions. Pickled results hold these keywords, so one is never renamed, and each has a default.
#include "binding.hpp"
#include "jobs/byte_count.hpp"
#include "report/findings.hpp"

namespace gridreach::python {
namespace {

using namespace nb::literals;

// A list of names, or "all".
using NamesOrAll = std::variant<std::vector<std::string>, std::string>;
// Cells, and whether the edge is among them.
using MaybeSources = std::optional<std::pair<Positions, bool>>;
using MaybeNumbers = std::optional<nb::ndarray<const std::int32_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>>;
using MaybeText = std::optional<std::string>;
using MaybePath = std::optional<std::filesystem::path>;

KeyNames key_names(const NamesOrAll& given) {
  const auto* names = std::get_if<std::vector<std::string>>(&given);
  return names != nullptr ? KeyNames{.names = *names} : KeyNames{.all = true};
}

std::optional<Sources> sources_of(const MaybeSources& given, const MaybeNumbers& numbers = {}) {
  if (!given) return std::nullopt;
  Sources sources{.cells = to_cells(given->first), .edge = given->second};
  if (numbers) sources.numbers.assign(numbers->data(), numbers->data() + numbers->size());
  return sources;
}

Corners corners_of(const std::string& word) {
  return word == "any" ? Corners::any : (word == "one" ? Corners::one : Corners::none);
}

Objective objective_of(std::optional<Pos> start, std::optional<Pos> to, const MaybeText& collect) {
  Objective objective{.start = start, .to = to};
  if (collect) objective.collect = *collect == "keys" ? Collect::keys : Collect::items;
  return objective;
}

template <class Result, class Options>
Result ask(Result (*question)(const Map&, const Options&), nb::handle map, const Options& options) {
  const MapArgument argument(map);
  int threads = 1;
  if constexpr (requires { options.threads; }) threads = options.threads;
  return released([&] { return question(argument.get(threads), options); });
}

// It checks its own numbers, since on a small map a check in Python would take as long as the labelling.
Regions ask_regions(nb::handle map, nb::handle connectivity, nb::handle threads, const NamesOrAll& have, bool labels,
                    const MaybeText& wrap) {
  return ask(regions, map,
             {.connectivity = whole<int>("connectivity", connectivity),
              .threads = whole<int>("threads", threads),
              .have = key_names(have),
              .labels = labels,
              .wrap = wrap_of(wrap)});
}

Breach ask_breach(nb::handle map, int connectivity, int threads, const NamesOrAll& have, bool joined,
                  const std::optional<Map>& allowed) {
  return ask(breach, map,
             {.connectivity = connectivity,
              .threads = threads,
              .have = key_names(have),
              .joined = joined,
              .allowed = allowed});
}

Choke ask_choke(nb::handle map, int connectivity, int threads, const NamesOrAll& have) {
  return ask(choke, map, {.connectivity = connectivity, .threads = threads, .have = key_names(have)});
}

Join ask_join(nb::handle map, std::optional<double> max_price, const std::optional<Map>& allowed,
              const std::optional<Map>& prices, std::optional<double> within, int connectivity, int threads,
              const NamesOrAll& have, Index budget) {
  return ask<Join, JoinOptions>(join, map,
                                {.max_price = max_price,
                                 .allowed = allowed,
                                 .prices = prices,
                                 .within = within,
                                 .connectivity = connectivity,
                                 .threads = threads,
                                 .have = key_names(have),
                                 .budget = budget});
}

Spread ask_spread(nb::handle map, const MaybeSources& sources, std::optional<Index> steps, int connectivity,
                  const NamesOrAll& have, bool distance, const std::string& corners) {
  return ask(spread, map,
             {.sources = sources_of(sources),
              .steps = steps,
              .connectivity = connectivity,
              .have = key_names(have),
              .distance = distance,
              .corners = corners_of(corners)});
}

Cost ask_cost(nb::handle map, const MaybeSources& sources, const MaybeNumbers& numbers, std::optional<double> max_cost,
              int connectivity, const std::string& corners, int threads, const NamesOrAll& have) {
  return ask(cost, map,
             {.sources = sources_of(sources, numbers),
              .max_cost = max_cost,
              .connectivity = connectivity,
              .corners = corners_of(corners),
              .threads = threads,
              .have = key_names(have)});
}

Keys ask_keys(nb::handle map, const MaybeSources& sources, int connectivity, int threads, const NamesOrAll& have,
              const NamesOrAll& spend, bool sphere) {
  return ask(keys, map,
             {.sources = sources_of(sources),
              .connectivity = connectivity,
              .threads = threads,
              .have = key_names(have),
              .spend = key_names(spend),
              .sphere = sphere});
}

// Given `pairs`, the starts and the goals, it returns a list.
nb::object ask_route(nb::handle map, std::optional<Pos> start, std::optional<Pos> to, const MaybeText& collect,
                     Index breaks, int connectivity, const NamesOrAll& have, const NamesOrAll& spend, Index budget,
                     std::optional<double> time_limit, const MaybeText& by, const std::string& corners, int threads,
                     const std::optional<std::pair<Positions, Positions>>& pairs) {
  const RouteOptions options{.objective = objective_of(start, to, collect),
                             .breaks = breaks,
                             .connectivity = connectivity,
                             .have = key_names(have),
                             .spend = key_names(spend),
                             .budget = budget,
                             .time_limit = time_limit,
                             .by = by ? std::optional(*by == "cost" ? By::cost : By::steps) : std::nullopt,
                             .corners = corners_of(corners),
                             .threads = threads};
  if (!pairs) return nb::cast(ask(route, map, options));
  const MapArgument argument(map);
  const std::vector<Pos> starts = to_cells(pairs->first), goals = to_cells(pairs->second);
  return nb::cast(released([&] { return routes(argument.get(threads), starts, goals, options); }));
}

Check ask_check(nb::handle map, std::optional<Pos> start, std::optional<Pos> to, const MaybeText& collect,
                int connectivity, int threads, const NamesOrAll& have, const NamesOrAll& spend, Index budget,
                bool explain, bool can_return, std::optional<double> time_limit) {
  return ask(check, map,
             {.objective = objective_of(start, to, collect),
              .connectivity = connectivity,
              .threads = threads,
              .have = key_names(have),
              .spend = key_names(spend),
              .budget = budget,
              .explain = explain,
              .can_return = can_return,
              .time_limit = time_limit});
}

Report ask_of_file(const std::string& question, const std::filesystem::path& file,
                   const std::vector<std::filesystem::path>& outputs, const LoadOptions& load, Index top, bool by_gain,
                   int connectivity, int threads, const NamesOrAll& have, const MaybeText& memory,
                   const MaybePath& table, const MaybeText& wrap, const MaybePath& allowed) {
  FileOptions options{.load = load,
                      .report = {.top = top, .score = score_of(by_gain)},
                      .connectivity = connectivity,
                      .threads = threads,
                      .have = key_names(have),
                      .outputs = outputs,
                      .table = table.value_or(""),
                      .wrap = wrap_of(wrap),
                      .allowed = allowed.value_or("")};
  if (memory) options.memory = detail::parse_bytes("memory", *memory);
  return released([&] { return (question == "breach" ? breach_of_file : regions_of_file)(file, options); });
}

}  // namespace

Wrap wrap_of(const std::optional<std::string>& word) {
  if (!word) return Wrap::none;
  if (word == "rows" || word == "cols") return word == "rows" ? Wrap::rows : Wrap::cols;
  if (word != "both") throw UsageError("wrap is 'rows', 'cols', 'both' or None, not '" + *word + "'");
  return Wrap::both;
}

void bind_questions(nb::module_& module) {
  const auto connectivity = "connectivity"_a = 4;
  const auto threads = "threads"_a = 0;
  const auto have = "have"_a = nb::tuple();
  const auto spend = "spend"_a = nb::tuple();
  const auto sources = "sources"_a = nb::none();
  const auto start = "start"_a = nb::none();
  const auto to = "to"_a = nb::none();
  const auto collect = "collect"_a = nb::none();
  const auto corners = "corners"_a = "any";
  const auto budget = "budget"_a = default_budget;
  const auto time_limit = "time_limit"_a = nb::none();
  const auto wrap = "wrap"_a = nb::none();
  const auto allowed = "allowed"_a = nb::none();

  module.def("regions", ask_regions, "map"_a, nb::kw_only(), "connectivity"_a.none() = 4, "threads"_a.none() = 0, have,
             "labels"_a = true, wrap);
  module.def("breach", ask_breach, "map"_a, nb::kw_only(), connectivity, threads, have, "joined"_a = true, allowed);
  module.def("choke", ask_choke, "map"_a, nb::kw_only(), connectivity, threads, have);
  module.def("join", ask_join, "map"_a, nb::kw_only(), "max_price"_a = nb::none(), allowed, "prices"_a = nb::none(),
             "within"_a = nb::none(), connectivity, threads, have, budget);
  module.def("spread", ask_spread, "map"_a, nb::kw_only(), sources, "steps"_a = nb::none(), connectivity, have,
             "distance"_a = true, corners);
  module.def("cost", ask_cost, "map"_a, nb::kw_only(), sources, "numbers"_a = nb::none(), "max_cost"_a = nb::none(),
             connectivity, corners, threads, have);
  module.def("keys", ask_keys, "map"_a, nb::kw_only(), sources, connectivity, threads, have, spend, "sphere"_a = true);
  module.def("route", ask_route, "map"_a, nb::kw_only(), start, to, collect, "breaks"_a = 0, connectivity, have, spend,
             budget, time_limit, "by"_a = nb::none(), corners, "threads"_a = 1, "pairs"_a = nb::none());
  module.def("check", ask_check, "map"_a, nb::kw_only(), start, to, collect, connectivity, threads, have, spend, budget,
             "explain"_a = true, "can_return"_a = false, time_limit);
  module.def("of_file", ask_of_file, "question"_a, "file"_a, nb::kw_only(), "outputs"_a, "load"_a, "top"_a, "by_gain"_a,
             connectivity, threads, have, "memory"_a = nb::none(), "table"_a = nb::none(),
             wrap, allowed);
  module.attr("default_budget") = default_budget;
}

}  // namespace gridreach::python
