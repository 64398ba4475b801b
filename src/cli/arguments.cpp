// Every verb's flags and help. The only file that knows CLI11.
#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "base/words.hpp"
#include "cli/values.hpp"
#include "formats/raster/value_set.hpp"
#include "formats/transfers.hpp"
#include "jobs/byte_count.hpp"
#include "report/outputs.hpp"

namespace gridreach::cli {
namespace {

using detail::cat;
using detail::Job;
using detail::Question;
using Text = const std::string&;

bool names_a_map(Text position) { return position.find(':') != std::string::npos; }

// One verb's flags, which write into the arguments.
class Flags {
 public:
  Flags(CLI::App& app, Arguments& arguments, Verb verb, Text name, Text purpose, Text example)
      : verb_(*app.add_subcommand(name, purpose)), arguments_(arguments) {
    verb_.footer("Example:\n  " + example);
    verb_.callback([&arguments, verb] { arguments.verb = verb; });
  }
  Flags(CLI::App& app, Arguments& arguments, Question question, Text name, Text purpose, Text example)
      : Flags(app, arguments, Verb::question, name, purpose, example) {
    verb_.callback([&arguments, question] {
      arguments.verb = Verb::question;
      arguments.job.question = question;
    });
  }

  // `take` is called for each use of the flag, in order.
  Flags& value(Text name, Text placeholder, Text help, const std::function<void(Text)>& take) {
    add(name, placeholder, help, take);
    return *this;
  }

  template <class Number>
  Flags& count(Text name, Text help, Number& number, Index least, Index most = INT64_MAX) {
    return value(name, "N", help,
                 [=, &number](Text text) { number = static_cast<Number>(parse_count(name, text, least, most)); });
  }

  // Calls `take` with the place of the user's word among `words`.
  Flags& choice(Text name, const std::vector<std::string>& words, Text help, const std::function<void(int)>& take) {
    return value(name, detail::list(words, SIZE_MAX, "|"), help, [=](Text text) {
      const auto found = std::ranges::find(words, text);
      if (found == words.end()) {
        throw UsageError(
            cat(name, " takes ", detail::list(words, SIZE_MAX, " or "), ", not ", detail::in_quotes(text)));
      }
      take(static_cast<int>(found - words.begin()));
    });
  }

  Flags& flag(Text name, Text help, bool& given) {
    verb_.add_flag(name, given, help);
    return *this;
  }

  Flags& operand(Text name, Text help, const std::function<void(Text)>& take) {
    verb_.add_option_function<std::string>(name, take, help)->type_name("");
    return *this;
  }

  Flags& one_map() {
    const auto take = [&job = arguments_.job](Text file) { job.files = {file}; };
    verb_.add_option_function<std::string>("MAP", take, "A map file, or - for standard input")
        ->required()
        ->type_name("");
    return *this;
  }

  Flags& maps() {
    using Files = std::vector<std::string>;
    const auto take = [&job = arguments_.job](const Files& files) { job.files.assign(files.begin(), files.end()); };
    verb_.add_option_function<Files>("MAP", take, "Map files, or - for standard input")->required()->type_name("");
    return *this;
  }

  Flags& strict() { return flag("--strict", "Exit with status 2 on any warning", arguments_.strict); }

  Flags& corners() {
    return choice("--corners", {"any", "one", "none"},
                  "How many closed cells a diagonal may pass between (default any)",
                  [&job = arguments_.job](int i) { job.corners = static_cast<Corners>(i); });
  }

  Flags& from() {
    Job& job = arguments_.job;
    value("--from", "R,C|edge", "Where to start, in place of the map's starts; in a world also NAME:R,C; repeatable",
          [&job](Text source) {
            if (!job.sources) job.sources.emplace();
            if (source == "edge") {
              job.sources->edge = true;
            } else if (names_a_map(source)) {
              job.named_sources.push_back(source);
            } else {
              job.sources->cells.push_back(parse_position("--from", source));
            }
          });
    value("--from-xy", "X,Y", "The same, in the map's own coordinates",
          [&job](Text point) { job.source_points.push_back(parse_point("--from-xy", point)); });
    return *this;
  }

  Flags& spend() {
    return value("--spend", "a,b|all", "Keys that a door uses up",
                 [&job = arguments_.job](Text names) { add_names(job.spend, names); });
  }

  Flags& top() { return count("--top", "How many to list (default 10)", arguments_.job.report.top, 0); }

  // Where in its file the map's numbers are.
  Flags& layout() {
    LoadOptions& load = arguments_.job.load;
    count("--band", "The band of a TIFF that has several, from 1", load.band, 1, 65535);
    choice("--header", {"yes", "no"}, "Is a table's first row labels?", [&load](int i) { load.header = i == 0; });
    return choice("--index", {"yes", "no"}, "Is a table's first column labels?",
                  [&load](int i) { load.index = i == 0; });
  }

  Flags& sources_file() {
    return value("--sources", "FILE", "A raster whose non-zero cells are sources, or a table of row,col or x,y",
                 [&job = arguments_.job](Text file) { job.sources_file = file; });
  }

  Flags& table(Text rows) {
    return value("--table", "FILE", "Write a row for " + rows + " to a .csv or .geojson file",
                 [&job = arguments_.job](Text file) { job.table = file; });
  }

  Flags& allowed() {
    return value("--allowed", "FILE", "A raster: only walls that are above 0 in it may break",
                 [&job = arguments_.job](Text file) { job.allowed = file; });
  }

  Flags& to(Text help) {
    Job& job = arguments_.job;
    value("--to", "R,C", help + "; in a world also NAME:R,C", [&job](Text text) {
      if (names_a_map(text)) {
        job.named_to = text;
      } else {
        job.to = parse_position("--to", text);
      }
    });
    return value("--to-xy", "X,Y", "The same, in the map's own coordinates",
                 [&job](Text text) { job.to_point = parse_point("--to-xy", text); });
  }

  Flags& play() {
    Job& job = arguments_.job;
    from().spend().to("The cell to reach, in place of the map's goals");
    choice("--collect", {"keys", "items"}, "Pick all of these up first",
           [&job](int i) { job.collect = static_cast<Collect>(i); });
    value("--time-limit", "SECONDS", "Give up after this long in all",
          [&job](Text text) { job.time_limit = parse_seconds("--time-limit", text); });
    return count("--budget", cat("States of play to try before giving up (default ", default_budget, ')'), job.budget,
                 0);
  }

  Flags& question(Text per_cell, bool many_maps = false) {
    Job& job = arguments_.job;
    many_maps ? maps() : one_map();
    flag("--json", "Print the answer as JSON", arguments_.json);
    flag("--show", "Draw the map under the summary (default: on a terminal, if it fits)", arguments_.show);
    flag("--no-show", "Never draw it", arguments_.no_show);
    value("-o,--output", "FILE",
          "Write " + per_cell + " to a .npy, .csv, .tif or .asc file, or a picture to .png or .html; repeatable",
          [&job](Text file) {
            detail::require_output_format(file);
            job.outputs.emplace_back(file);
          });
    choice("--connectivity", {"4", "8"}, "8 allows diagonal steps (default 4)", [&job](int i) {
      job.connectivity = 4 + 4 * i;
      job.is_connectivity_given = true;
    });
    value("--open", "VALUES", "The open values of a numeric map: 0 or 41..43,90 or '>=0.5' ", [&job](Text values) {
      detail::ValueSet::parse(values);
      job.load.open += (job.load.open.empty() ? "" : ",") + values;
    });
    choice("--values", {"open", "costs", "classes"},
           "What a raster's numbers say: which cells are open (non-zero), what each costs, or its class",
           [&job](int i) { job.load.values = static_cast<Values>(i); });
    value("--legend", "FILE", "What the map's characters, values, colours, tiles and objects mean",
          [&job](Text file) { job.load.legend = file; });
    value("--level", "NAME", "One level or world of an LDtk project", [&job](Text name) { job.load.level = name; });
    layout();
    choice("--unknown", {"open", "wall", "void"}, "What cells with no data count as (default void)",
           [&job](int i) { job.load.unknown = static_cast<Cell>(i); });
    value("--radius", "R", "Keep this far from walls, in map units or else cells",
          [&job](Text text) { job.load.radius = parse_quantity("--radius", text, "a distance"); });
    value("--have", "a,b|all", "Keys in hand", [&job](Text names) { add_names(job.have, names); });

    count("--threads", "Threads to use (default 0: by the size of the map)", job.threads, 0, INT32_MAX);
    value("--memory", "SIZE",
          "The memory allowed, as 500M or 8G; regions and breach stream to keep to it (default 256M for those)",
          [&job](Text text) { job.memory = detail::parse_bytes("--memory", text); });
    return strict();
  }

 private:
  void add(Text name, Text placeholder, Text help, const std::function<void(Text)>& take) {
    const auto take_each = [=](const CLI::results_t& uses) {
      const auto repeatable = {"-o,--output", "--open", "--have", "--spend", "--from", "--from-xy"};
      if (uses.size() > 1 && std::ranges::count(repeatable, name) == 0)
        throw UsageError(name + " takes one value; give it once");
      std::ranges::for_each(uses, take);
      return true;
    };
    verb_.add_option(name, take_each, help)->type_name(placeholder)->take_all();
  }

  CLI::App& verb_;
  Arguments& arguments_;
};

void add_verbs(CLI::App& app, Arguments& a) {
  Job& job = a.job;
  JudgeArguments& judge = a.judge;
  Flags(app, a, Question::regions, "regions", "Find the connected open areas",
        "gridreach regions habitat.npy --connectivity 8 -o labels.npy")
      .question("each cell's label")
      .top()
      .table("each region")
      .choice("--wrap", {"rows", "cols", "both"}, "The last row, or column, touches the first",
              [&job](int i) { job.wrap = static_cast<Wrap>(i + 1); });
  Flags(app, a, Question::breach, "breach", "Find what breaking each wall would join",
        "gridreach breach cave.txt --top 3")
      .question("each wall's score")
      .top()
      .table("each listed wall")
      .allowed()
      .choice("--score", {"joined", "gain"},
              "Rank walls by the joined size (default), or by the rise in the sum of squared sizes",
              [&job](int i) { job.report.score = static_cast<Score>(i); });
  Flags(app, a, Question::choke, "choke", "Find the cells whose loss would cut a region",
        "gridreach choke forest.tif --open 1 --table protect.geojson")
      .question("each cell's loss")
      .top()
      .table("each listed cell");
  Flags(app, a, Question::join, "join", "Plan which walls to break together",
        "gridreach join habitat.tif --max-price 200 --prices price.tif --allowed land.tif -o plan.tif")
      .question("1 for each broken wall")
      .top()
      .table("each broken wall")
      .allowed()
      .value("--prices", "FILE", "A raster of each wall's price (default: 1 each)",
             [&job](Text file) { job.prices = file; })
      .value("--max-price", "P", "Gain the most for this total price (default: join all, as cheaply as can be)",
             [&job](Text text) { job.max_price = parse_quantity("--max-price", text, "a price"); })
      .value("--within", "D", "Keep the walls in one circle of this diameter, in map units or else cells",
             [&job](Text text) { job.within = parse_quantity("--within", text, "a distance"); })
      .count("--budget", cat("Steps to spend on improving and proving the plan (default ", default_budget, ')'),
             job.budget, 0);
  Flags(app, a, Question::spread, "spread", "Count the steps from the nearest source to every cell",
        "gridreach spread tunnels.txt --from 2,1 --steps 5")
      .question("each cell's steps")
      .from()
      .value("--steps", "N", "Stop after this many steps",
             [&job](Text text) { job.steps = parse_count("--steps", text, 0); })
      .sources_file()
      .corners();
  Flags(app, a, Question::cost, "cost", "Find the least cost from any source to every cell",
        "gridreach cost resistance.tif --connectivity 8 --sources patches.tif -o cost.tif")
      .question("each cell's cost")
      .from()
      .sources_file()
      .corners()
      .value("--max-cost", "C", "Reach no cell that costs more than this",
             [&job](Text text) { job.max_cost = parse_quantity("--max-cost", text, "a cost"); })
      .to("A cell to give the cheapest route to")
      .choice(
          "--write", {"cost", "nearest", "corridor"},
          "What -o holds: the cost (default), the number of the cheapest source, or how much dearer the best route to "
          "--to is through each cell",
          [&job](int i) { job.report.write = static_cast<Write>(i); });
  Flags(app, a, Question::keys, "keys", "Find all that keys and doors let one reach",
        "gridreach keys vault.txt --have a")
      .question("each cell's sphere")
      .from()
      .spend()
      .top();
  Flags(app, a, Question::route, "route", "Find the shortest walk",
        "gridreach route maze.txt --from 0,0 --to 9,9 --breaks 1")
      .question("the step at which each cell is reached")
      .table("each cell of the path")
      .play()
      .count("--breaks", "How many steps may enter a wall (default 0)", job.breaks, 0)
      .choice("--by", {"steps", "cost"}, "What it is shortest by (default: cost if the map has costs, and else steps)",
              [&job](int i) { job.by = static_cast<By>(i); })
      .corners()
      .value("--pairs", "FILE", "Many routes: a table of from_row, from_col, to_row, to_col, or a Moving AI .scen",
             [&job](Text file) { job.pairs = file; });
  Flags(app, a, Question::check, "check", "Prove that a level can be finished and cannot be lost",
        "gridreach check levels/*.txt --spend all --strict")
      .question("the steps of the trap, or else of a win,", true)
      .top()
      .play()
      .flag("--each-level", "Give each level of an LDtk project a verdict of its own", job.each_level)
      .flag("--can-return", "Ask instead whether the start can always be reached again", job.can_return)
      .flag("--no-explain", "Give the verdict alone", a.no_explain);
  Flags(app, a, Verb::legend, "legend", "Draft a legend from what a project's files hold",
        "gridreach legend levels/*.tmx > legend.toml")
      .maps()
      .layout()
      .strict();
  Flags(app, a, Verb::judge, "judge", "Answer a judge's problem, or find an input that your solution fails on",
        "gridreach judge 2178 input.txt\n  gridreach judge 2178 --test main.cpp")
      .operand("PROBLEM", "Its number; with none, the problems are listed",
               [&judge](Text name) { judge.problem = name; })
      .operand("FILE", "The input (default: standard input)", [&judge](Text file) { judge.file = file; })
      .flag("--about", "Give its formats, limits, idea and usual mistakes", judge.about)
      .value("--test", "SOLUTION",
             "A .c, .cpp, .java or .py file, or a command: run it, and show a small input that it fails on",
             [&judge](Text solution) { judge.solution = solution; })
      .value("--time-limit", "SECONDS", "For each input (default: ten times the judge's)",
             [&judge](Text text) { judge.most_seconds = parse_seconds("--time-limit", text); })
      .flag("--generate", "Only print a generated input", judge.generate)
      .value("--seed", "N", "Repeat the inputs of an earlier run",
             [&judge](Text text) { judge.seed = parse_count("--seed", text, 0); })
      .value("--save", "FILE", "Write the failing or generated input", [&judge](Text file) { judge.save = file; })
      .choice("--lang", {"en", "ko"}, "The language of messages (default: the locale's)",
              [&judge](int place) { judge.language = static_cast<judge::Language>(place); })
      .strict();
}

}  // namespace

Arguments parse_arguments(int count, const char* const* words) {
  Arguments arguments;
  CLI::App app("What can be reached on a tile map or raster, how soon, and which wall would change that.", "gridreach");
  app.set_version_flag("--version", cat("gridreach ", version()));
  app.footer(
      "Positions are row,col from 0. 'gridreach VERB --help' gives a verb's flags and an example.\n"
      "Exit status: 0 done, 1 the answer is no, 2 bad usage or input, 3 undecided.");
  app.require_subcommand(1);
  app.allow_windows_style_options(false);  // a path may begin with a slash there too
  add_verbs(app, arguments);
  try {
    app.parse(count, words);
  } catch (const CLI::CallForVersion& version_line) {
    detail::write_to(os::Stream::out, cat(version_line.what(), '\n'));
    return {};
  } catch (const CLI::CallForHelp&) {
    detail::write_to(os::Stream::out, app.help());
    return {};
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
      const CLI::App& verb = *app.get_subcommands()[0];
      const std::vector<std::string> others = verb.remaining();
      const auto flag = std::ranges::find_if(others, [](Text word) { return word.starts_with("--"); });
      throw UsageError(cat(flag == others.end() ? error.what() : cat(verb.get_name(), " does not use ", *flag),
                           "; see 'gridreach ", verb.get_name(), " --help'"));
    }
    std::vector<std::string> verbs;
    for (const CLI::App* verb : app.get_subcommands({})) verbs.push_back(verb->get_name());
    throw UsageError(cat(count > 1 ? detail::in_quotes(words[1]) + " is not a verb" : "a verb is needed",
                         "; choose one of ", detail::list(verbs), ", or see 'gridreach --help'"));
  }
  arguments.job.explain = !arguments.no_explain;
  return arguments;
}

}  // namespace gridreach::cli
