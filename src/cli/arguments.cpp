// Every verb's flags and help. The only file that knows CLI11.
#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "cli/values.hpp"
#include "cli/verbs.hpp"
#include "formats/byte_count.hpp"
#include "formats/value_set.hpp"
#include "map/words.hpp"
#include "os/files.hpp"
#include "report/outputs.hpp"

namespace gridreach::cli {
namespace {

using detail::cat;
using Text = const std::string&;

// One verb's flags, which write into the arguments.
class Flags {
 public:
  Flags(CLI::App& app, Arguments& arguments, Verb verb, Text name, Text purpose, Text example)
      : verb_(*app.add_subcommand(name, purpose)), arguments_(arguments) {
    verb_.footer("Example:\n  " + example);
    verb_.callback([&arguments, verb] { arguments.verb = verb; });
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

  template <class Value>
  Flags& operand(Text name, Text help, Value& value, bool required = true) {
    verb_.add_option(name, value, help)->required(required)->type_name("");
    return *this;
  }

  Flags& strict() { return flag("--strict", "Exit with status 2 on any warning", arguments_.strict); }

  Flags& play() {
    Arguments& a = arguments_;
    value("--to", "R,C", "The cell to reach, in place of the map's goals",
          [&a](Text text) { a.objective.to = parse_position("--to", text); });
    value("--to-xy", "X,Y", "The same, in the map's own coordinates",
          [&a](Text text) { a.goal_point = parse_point("--to-xy", text); });
    choice("--collect", {"keys", "items"}, "Pick all of these up first",
           [&a](int i) { a.objective.collect = static_cast<Collect>(i); });
    return count("--budget", cat("States of play to try before giving up (default ", default_budget, ')'), a.budget, 0);
  }

  Flags& question(Text per_cell, bool many_maps = false) {
    Arguments& a = arguments_;
    many_maps ? operand("MAP", "Map files, or - for standard input", a.maps)
              : operand("MAP", "A map file, or - for standard input", a.map);
    flag("--json", "Print the answer as JSON", a.json);
    flag("--show", "Draw the map under the summary (default: on a terminal, if it fits)", a.show);
    flag("--no-show", "Never draw it", a.no_show);
    value("-o,--output", "FILE",
          "Write " + per_cell + " to a .npy, .csv, .tif or .asc file, or a picture to .png or .html; repeatable",
          [&a](Text file) {
            detail::require_output_format(file);
            a.outputs.emplace_back(file);
          });
    choice("--connectivity", {"4", "8"}, "8 allows diagonal steps (default 4)",
           [&a](int i) { a.connectivity = 4 + 4 * i; });
    value("--open", "VALUES", "The open values of a numeric map: 0 or 41..43,90 or '>=0.5' (default: non-zero)",
          [&a](Text values) {
            detail::ValueSet::parse(values);
            a.load.open += (a.load.open.empty() ? "" : ",") + values;
          });
    value("--legend", "FILE", "What the map's characters, values, colours, tiles and objects mean",
          [&a](Text file) { a.load.legend = file; });
    value("--level", "NAME", "One level or world of an LDtk project", [&a](Text name) { a.load.level = name; });
    count("--band", "The band of a TIFF that has several, from 1", a.load.band, 1, 65535);
    choice("--unknown", {"open", "wall", "void"}, "What cells with no data count as (default void)",
           [&a](int i) { a.load.unknown = static_cast<Cell>(i); });
    value("--radius", "R", "Keep this far from walls, in map units or else cells",
          [&a](Text text) { a.load.radius = parse_distance("--radius", text); });
    value("--have", "a,b|all", "Keys in hand", [&a](Text names) { add_names(a.have, names); });
    value("--spend", "a,b|all", "Keys that a door uses up", [&a](Text names) { add_names(a.spend, names); });
    value("--from", "R,C|edge", "Where to start, in place of the map's starts; repeatable", [&a](Text source) {
      if (!a.sources) a.sources.emplace();
      if (source == "edge") {
        a.sources->edge = true;
      } else {
        a.sources->cells.push_back(parse_position("--from", source));
      }
    });
    value("--from-xy", "X,Y", "The same, in the map's own coordinates", [&a](Text point) {
      if (!a.sources) a.sources.emplace();
      a.source_points.push_back(parse_point("--from-xy", point));
    });
    count("--top", "How many to list (default 10)", a.report.top, 0);
    count("--threads", "Threads to use (default 0: by the size of the map)", a.threads, 0, INT32_MAX);
    value("--memory", "SIZE",
          "The memory allowed, as 500M or 8G; regions and breach stream to keep to it (default 256M for those)",
          [&a](Text text) { a.memory = detail::parse_bytes("--memory", text); });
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
  Flags(app, a, run_regions, "regions", "Find the connected open areas",
        "gridreach regions habitat.npy --connectivity 8 -o labels.npy")
      .question("each cell's label");
  Flags(app, a, run_breach, "breach", "Find what breaking each wall would join", "gridreach breach cave.txt --top 3")
      .question("each wall's score")
      .choice("--score", {"joined", "gain"},
              "Rank walls by the joined size (default), or by the rise in the sum of squared sizes",
              [&a](int i) { a.report.score = static_cast<Score>(i); });
  Flags(app, a, run_spread, "spread", "Count the steps from the nearest source to every cell",
        "gridreach spread tunnels.txt --from 2,1 --steps 5")
      .question("each cell's steps")
      .value("--steps", "N", "Stop after this many steps",
             [&a](Text text) { a.steps = parse_count("--steps", text, 0); });
  Flags(app, a, run_keys, "keys", "Find all that keys and doors let one reach", "gridreach keys vault.txt --have a")
      .question("each cell's sphere");
  Flags(app, a, run_route, "route", "Find the shortest walk", "gridreach route maze.txt --from 0,0 --to 9,9 --breaks 1")
      .question("the step at which each cell is reached")
      .play()
      .count("--breaks", "How many steps may enter a wall (default 0)", a.breaks, 0);
  Flags(app, a, run_check, "check", "Prove that a level can be finished and cannot be lost",
        "gridreach check levels/*.txt --spend all --strict")
      .question("the steps of the trap, or else of a win,", true)
      .play()
      .flag("--each-level", "Give each level of an LDtk project a verdict of its own", a.each_level);
  Flags(app, a, run_legend, "legend", "Draft a legend from what a file holds",
        "gridreach legend level.tmx > legend.toml")
      .operand("MAP", "A map file, or - for standard input", a.map)
      .count("--band", "The band of a TIFF that has several, from 1", a.load.band, 1, 65535)
      .strict();
  a.map = "-";
  Flags(app, a, run_judge, "judge", "Answer a judge's problem, or find an input that your solution fails on",
        "gridreach judge keys input.txt\n  gridreach judge keys --test 'python3 main.py'")
      .operand("PROBLEM", "keys (Baekjoon 9328), breach (Baekjoon 16946) or spread (SW Expert Academy 1953)", a.problem)
      .operand("FILE", "The input (default: standard input)", a.map, false)
      .value("--test", "COMMAND", "Run this solution on generated inputs, and show a small one that it fails on",
             [&a](Text command) { a.finder.command = command; })
      .value("--time-limit", "SECONDS", "For each input (default 10)",
             [&a](Text text) { a.finder.most_seconds = parse_seconds("--time-limit", text); })
      .flag("--generate", "Only print a generated input", a.finder.generate)
      .value("--seed", "N", "Repeat the inputs of an earlier run",
             [&a](Text text) { a.finder.seed = parse_count("--seed", text, 0); })
      .value("--save", "FILE", "Write the failing or generated input", [&a](Text file) { a.finder.save = file; })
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
  add_verbs(app, arguments);
  try {
    app.parse(count, words);
  } catch (const CLI::CallForVersion& version_line) {
    os::write_to(os::Stream::out, cat(version_line.what(), '\n'));
    return {};
  } catch (const CLI::CallForHelp&) {
    os::write_to(os::Stream::out, app.help());
    return {};
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
      throw UsageError(cat(error.what(), "; see 'gridreach ", app.get_subcommands()[0]->get_name(), " --help'"));
    }
    std::vector<std::string> verbs;
    for (const CLI::App* verb : app.get_subcommands({})) verbs.push_back(verb->get_name());
    throw UsageError(cat(count > 1 ? detail::in_quotes(words[1]) + " is not a verb" : "a verb is needed",
                         "; choose one of ", detail::list(verbs), ", or see 'gridreach --help'"));
  }
  return arguments;
}

}  // namespace gridreach::cli
