// Makes each verb's flags and help from its table of options. This is the only file that uses CLI11.
#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "base/words.hpp"
#include "cli/values.hpp"
#include "formats/transfers.hpp"
#include "jobs/question.hpp"
#include "judge/finder/toolchains.hpp"

namespace gridreach::cli {
namespace {

using detail::cat;
using detail::Option;
using detail::OptionGroup;
using Text = const std::string&;

constexpr detail::WordTable<judge::Language, 2> language_words{
    {{"en", judge::Language::english}, {"ko", judge::Language::korean}}};

std::string help_of(const Option& row) {
  std::string initial(row.default_text);
  if (const auto* word = std::get_if<std::string>(&row.initial.value)) initial = *word;
  if (const auto* count = std::get_if<Index>(&row.initial.value); count != nullptr && initial.empty())
    initial = cat(*count);
  return cat(row.help, row.is_repeatable ? "; repeatable" : "",
             initial.empty() ? "" : cat(" (default: ", initial, ')'));
}

// One verb's flags, which write into the arguments.
class Flags {
 public:
  Flags(CLI::App& app, Arguments& arguments, Verb verb, std::string_view name, std::string_view purpose,
        std::string_view example)
      : verb_(*app.add_subcommand(cat(name), cat(purpose))), arguments_(arguments) {
    verb_.footer(cat("Example:\n  ", example));
    verb_.callback([&arguments, verb] { arguments.verb = verb; });
  }

  // `take` is called for each use of the flag, in order.
  Flags& value(Text name, std::string_view placeholder, Text help, const std::function<void(Text)>& take,
               bool is_repeatable = false) {
    const auto take_each = [=](const CLI::results_t& uses) {
      if (uses.size() > 1 && !is_repeatable) throw UsageError(name + " takes one value; give it once");
      std::ranges::for_each(uses, take);
      return true;
    };
    verb_.add_option(name, take_each, help)->type_name(cat(placeholder))->take_all()->group(group_);
    return *this;
  }

  Flags& flag(Text name, Text help, bool& given) {
    verb_.add_flag(name, given, help)->group(group_);
    return *this;
  }

  Flags& operand(Text name, Text help, const std::function<void(Text)>& take) {
    verb_.add_option_function<std::string>(name, take, help)->type_name("");
    return *this;
  }

  Flags& strict() { return flag("--strict", "Exit with status 2 on any warning", arguments_.strict); }

  Flags& maps(bool takes_many) {
    const auto take = [&arguments = arguments_](const std::vector<std::string>& files) {
      settings_in(arguments).files.assign(files.begin(), files.end());
    };
    verb_
        .add_option_function<std::vector<std::string>>(
            "MAP", take, cat(takes_many ? "Map files" : "A map file", ", or - for standard input"))
        ->required()
        ->expected(1, takes_many ? -1 : 1)
        ->allow_extra_args(takes_many)
        ->type_name("");
    return *this;
  }

  Flags& option(const Option& row) {
    const std::string name = "--" + row.flag_name();
    const auto set = [&row, &arguments = arguments_](Option::Value value) {
      row.set(settings_in(arguments), std::move(value));
    };
    if (row.kind == Option::Kind::boolean) {
      verb_.add_flag_callback(
               name, [=, &row] { set(!std::get<bool>(row.initial.value)); }, help_of(row))
          ->group(group_);
      return *this;
    }
    return value(
        row.name == "outputs" ? "-o," + name : name,
        row.words.empty() ? cat(row.placeholder) : detail::list(row.words, SIZE_MAX, "|"), help_of(row),
        [=, &row](Text text) { set(parse_value(row, text)); }, row.is_repeatable);
  }

  void question(const detail::Question& question) {
    verb_.preparse_callback([&arguments = arguments_, &question](std::size_t) { arguments.job = question.make_job(); });
    maps(question.takes_many_maps);
    for (const auto& [title, group] : detail::group_titles) {
      group_ = title;
      for (const Option& row : question.options) {
        if (row.group == group && !row.help.empty()) option(row);
      }
      if (group != OptionGroup::output) continue;
      flag("--json", "Print the answer as JSON", arguments_.json);
      flag("--show", "Draw the map under the summary (default: on a terminal, if it fits)", arguments_.show);
      flag("--no-show", "Never draw it", arguments_.no_show);
      strict();
    }
  }

 private:
  static detail::Settings& settings_in(Arguments& arguments) {
    return arguments.job ? *arguments.job : arguments.drafting;
  }

  CLI::App& verb_;
  Arguments& arguments_;
  std::string group_ = "Options";
};

void add_verbs(CLI::App& app, Arguments& a) {
  JudgeArguments& judge = a.judge;
  for (const detail::Question& question : detail::questions())
    Flags(app, a, Verb::question, question.name, question.purpose, question.example).question(question);
  Flags legend(app, a, Verb::legend, "legend", "Draft a legend for a project's levels",
               "gridreach legend levels/*.tmx > legend.toml");
  legend.maps(true).strict();
  for (const Option& row : detail::reading_options()) {
    if (row.name == "band" || row.name == "header" || row.name == "index") legend.option(row);
  }
  Flags(app, a, Verb::judge, "judge", "Answer a judge's problem, or find an input that your solution fails on",
        "gridreach judge 2178 input.txt\n  gridreach judge 2178 --test main.cpp")
      .operand("PROBLEM", "Its number; with none, the problems are listed as a course",
               [&judge](Text name) { judge.problem = name; })
      .operand("FILE", "The input (default: standard input)", [&judge](Text file) { judge.file = file; })
      .flag("--about", "Give its formats, limits, idea and usual mistakes", judge.about)
      .value("--test", "SOLUTION",
             cat("A source file (", judge::usual_extensions(),
                 ") or a command: run it, and show a small input that it fails on"),
             [&judge](Text solution) { judge.solution = solution; })
      .flag("--pypy", "Run a .py file with PyPy", judge.pypy)
      .value("--time-limit", "SECONDS", "For each input (default: ten times the judge's)",
             [&judge](Text text) { judge.most_seconds = parse_seconds("--time-limit", text); })
      .flag("--generate", "Only print a generated input", judge.generate)
      .value("--seed", "N", "Repeat the inputs of an earlier run",
             [&judge](Text text) { judge.seed = parse_count("--seed", text, 0); })
      .value("--save", "FILE", "Write the failing or generated input", [&judge](Text file) { judge.save = file; })
      .value("--lang", "en|ko", "The language of messages (default: the locale's)",
             [&judge](Text word) {
               judge.language = value_for(language_words, word);
               if (!judge.language) detail::refuse_word("lang", {"en", "ko"}, word);
             })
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
  app.allow_windows_style_options(false);  // a path may begin with a slash on Windows too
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
  if (arguments.show && app.get_subcommands()[0]->get_option_no_throw("--pairs") != nullptr &&
      app.get_subcommands()[0]->count("--pairs") > 0)
    throw UsageError("--pairs gives a line for each route, and no picture, so leave out --show");
  return arguments;
}

}  // namespace gridreach::cli
